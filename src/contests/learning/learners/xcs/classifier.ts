/** The index knows each interval only to this many bins, and its matches are then checked. */
export const INDEX_BINS = 16;
const FRESH_FITNESS = 0.01;

/** Equal bounds have equal checksums, so most comparisons need look no further. */
export function checksumOf(bounds: readonly number[]): number {
  let checksum = 0;
  for (let at = 0; at < bounds.length; at++) checksum += (at + 1) * bounds[at];
  return checksum;
}

export class Classifier {
  /** The lowest and highest position of each feature, in turn. */
  bounds: readonly number[];
  /** The same in bins, for the index. */
  readonly condition: number[];
  checksum = 0;
  readonly action: number;
  /** The payoff at the middle of the space, and then any slopes. */
  readonly weights: number[];
  error = 0;
  fitness = FRESH_FITNESS;
  /** The mean size of the action sets that it has been in. */
  nicheSize = 1;
  numerosity = 1;
  experience = 0;
  /** How many predictions it has made since its last bad miss. */
  streak = 0;
  /** The latest points that paid much less, and much more, than it predicted. */
  paidLess: readonly number[] | undefined = undefined;
  paidMore: readonly number[] | undefined = undefined;
  bredAt = 0;
  slot = -1;

  constructor(bounds: readonly number[], action: number, weights: number[]) {
    this.bounds = bounds;
    this.condition = new Array<number>(bounds.length);
    this.action = action;
    this.weights = weights;
    this.setBounds(bounds);
  }

  /** Not while it is in an index. */
  setBounds(bounds: readonly number[]): void {
    this.bounds = bounds;
    this.checksum = checksumOf(bounds);
    for (let at = 0; at < bounds.length; at++) {
      this.condition[at] = bounds[at] < 1 ? (bounds[at] * INDEX_BINS) | 0 : INDEX_BINS - 1;
    }
  }

  get fitnessEach(): number {
    return this.fitness / this.numerosity;
  }

  matches(positions: Float64Array): boolean {
    const { bounds } = this;
    for (let i = 0; i < positions.length; i++) {
      if (positions[i] < bounds[2 * i] || positions[i] > bounds[2 * i + 1]) return false;
    }
    return true;
  }

  contains(other: readonly number[]): boolean {
    const { bounds } = this;
    for (let at = 0; at < bounds.length; at += 2) {
      if (bounds[at] > other[at] || bounds[at + 1] < other[at + 1]) return false;
    }
    return true;
  }

  predict(positions: Float64Array): number {
    const { weights } = this;
    let payoff = weights[0];
    for (let i = 1; i < weights.length; i++) payoff += weights[i] * (positions[i - 1] - 0.5);
    return payoff;
  }
}
