const EMPTY = -1;

/** Numbers the states as they are met, so that tables grow with experience, not with the space. */
export class StateIndex {
  size = 0;
  private readonly features: number;
  /** Every state's codes, one state after another. */
  readonly codes: number[] = [];
  /** State numbers by hash, with open addressing, never more than half full. */
  private buckets = new Int32Array(64).fill(EMPTY);

  constructor(features: number) {
    this.features = features;
  }

  /** The state's number, or -1 if it has none. */
  find(codes: Int32Array): number {
    return this.buckets[this.locate(codes)];
  }

  /** The state's number, which for a new state is the next free one. */
  intern(codes: Int32Array): number {
    const bucket = this.locate(codes);
    if (this.buckets[bucket] !== EMPTY) return this.buckets[bucket];
    this.buckets[bucket] = this.size++;
    for (const code of codes) this.codes.push(code);
    if (2 * this.size > this.buckets.length) this.grow();
    return this.size - 1;
  }

  read(state: number, into: Int32Array): Int32Array {
    for (let i = 0; i < into.length; i++) into[i] = this.codes[state * this.features + i];
    return into;
  }

  private locate(codes: Int32Array): number {
    const { buckets, features } = this;
    let hash = 0;
    for (let i = 0; i < features; i++) {
      hash = Math.imul(hash + codes[i] + 1, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    for (; ; hash++) {
      const bucket = hash & (buckets.length - 1);
      const state = buckets[bucket];
      if (state === EMPTY) return bucket;
      let same = 0;
      while (same < features && this.codes[state * features + same] === codes[same]) same++;
      if (same === features) return bucket;
    }
  }

  private grow(): void {
    const codes = new Int32Array(this.features);
    this.buckets = new Int32Array(4 * this.buckets.length).fill(EMPTY);
    for (let state = 0; state < this.size; state++) {
      this.buckets[this.locate(this.read(state, codes))] = state;
    }
  }
}

/** An index of the states whose codes are listed, one state after another. */
export function indexOfStates(listed: readonly number[], features: number): StateIndex {
  const index = new StateIndex(features);
  const codes = new Int32Array(features);
  for (let first = 0; first < listed.length; first += features) {
    for (let i = 0; i < features; i++) codes[i] = listed[first + i];
    index.intern(codes);
  }
  return index;
}
