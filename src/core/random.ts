export type Seed = number | string;
export type RandomState = readonly [number, number, number, number];

const TWO_TO_32 = 2 ** 32;

/** MurmurHash3's finaliser: every input bit reaches every output bit. */
function scramble(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

function hashText(text: string, lane: number): number {
  let hash = scramble(Math.imul(lane, 0x9e3779b9));
  for (let i = 0; i < text.length; i++) hash = scramble((hash + text.charCodeAt(i)) | 0) ^ lane;
  return hash;
}

/** A seeded stream (xoshiro128**) in 32-bit integer arithmetic, so it is the same on every platform. */
export class Random {
  private a = 0;
  private b = 0;
  private c = 0;
  private d = 0;

  /** The seeds `1` and `"1"` are the same. A saved `state` continues that stream. */
  constructor(seed: Seed | RandomState) {
    if (typeof seed === "object") {
      this.state = seed;
    } else {
      const text = String(seed);
      // The low bit keeps the state from being all zero, which the generator never leaves.
      this.state = [hashText(text, 1), hashText(text, 2), hashText(text, 3), hashText(text, 4) | 1];
    }
  }

  get state(): RandomState {
    return [this.a, this.b, this.c, this.d];
  }

  set state([a, b, c, d]: RandomState) {
    this.a = a | 0;
    this.b = b | 0;
    this.c = c | 0;
    this.d = d | 0;
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    const { a, b } = this;
    const c = this.c ^ a;
    const d = this.d ^ b;
    this.a = a ^ d;
    this.b = b ^ c;
    this.c = c ^ (b << 9);
    this.d = (d << 11) | (d >>> 21);
    const scaled = Math.imul(b, 5);
    return Math.imul((scaled << 7) | (scaled >>> 25), 9);
  }

  /** Uniform in [0, 1), in steps of 2^-32. */
  uniform(): number {
    return (this.bits() >>> 0) / TWO_TO_32;
  }

  /** Uniform in [low, high). */
  between(low: number, high: number): number {
    return low + (high - low) * this.uniform();
  }

  /** A uniform integer from 0 to `count` - 1. No value's chance is off by more than 2^-32. */
  below(count: number): number {
    return (this.uniform() * count) | 0;
  }

  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  /** Puts the first `count` items in a uniformly random order, in place. */
  shuffle<Item>(items: { [index: number]: Item; length: number }, count = items.length): void {
    for (let i = count - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const held = items[i];
      items[i] = items[j];
      items[j] = held;
    }
  }

  /** A new stream drawn from this one; what either draws later leaves the other alone. */
  fork(): Random {
    return new Random([this.bits(), this.bits(), this.bits(), this.bits()].join());
  }
}
