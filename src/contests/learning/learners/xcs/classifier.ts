import type { Perception } from "../../environments/encoding.ts";
import { RuleIndex, RuleSet } from "../rule-index.ts";

/** The index knows each interval only to this many bins, and its matches are then checked. */
export const INDEX_BINS = 16;
const FRESH_FITNESS = 0.01;

function binOf(position: number): number {
  return Math.min(INDEX_BINS - 1, (position * INDEX_BINS) | 0);
}

export class Classifier {
  /** The lowest and highest position of each feature, in turn. */
  bounds: readonly number[];
  /** The same in bins, for the index. */
  condition: readonly number[];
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
    this.condition = bounds.map(binOf);
    this.action = action;
    this.weights = weights;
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

export class Classifiers extends RuleIndex<Classifier> {
  private readonly candidates = new RuleSet<Classifier>();
  private readonly payoffs: Float64Array;
  private readonly fitnesses: Float64Array;

  constructor(features: number, actions: number) {
    super(new Array<number>(features).fill(INDEX_BINS));
    this.payoffs = new Float64Array(actions);
    this.fitnesses = new Float64Array(actions);
  }

  reshape(rule: Classifier, bounds: readonly number[]): void {
    this.remove(rule);
    rule.bounds = bounds;
    rule.condition = bounds.map(binOf);
    this.add(rule);
  }

  /** Finds the rules of one action. The perception must have `INDEX_BINS` bins, here and below. */
  select({ codes, positions }: Perception, action: number, into: RuleSet<Classifier>): void {
    const { candidates } = this;
    this.match(codes, candidates);
    into.size = 0;
    for (let i = 0; i < candidates.size; i++) {
      const rule = candidates.rules[i];
      if (rule.action === action && rule.matches(positions)) into.add(rule);
    }
  }

  /** What each action is expected to pay, or -Infinity if no rule matches. The array is reused. */
  forecast({ codes, positions }: Perception): Float64Array {
    const { candidates, payoffs, fitnesses } = this;
    this.match(codes, candidates);
    for (let action = 0; action < payoffs.length; action++) payoffs[action] = fitnesses[action] = 0;
    for (let i = 0; i < candidates.size; i++) {
      const rule = candidates.rules[i];
      if (!rule.matches(positions)) continue;
      payoffs[rule.action] += rule.fitness * rule.predict(positions);
      fitnesses[rule.action] += rule.fitness;
    }
    for (let action = 0; action < payoffs.length; action++) {
      payoffs[action] = fitnesses[action] > 0 ? payoffs[action] / fitnesses[action] : -Infinity;
    }
    return payoffs;
  }
}
