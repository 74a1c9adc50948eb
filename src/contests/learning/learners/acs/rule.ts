/** The quality of a new rule, and the least that a specialised one starts with. */
export const FRESH_QUALITY = 0.5;

/**
 * Condition, action and effect. Each feature has an interval of codes, low then high. The wildcard
 * is 0 to `top`: in a condition it accepts anything, and in an effect it means "unchanged".
 */
export class Rule {
  readonly condition: number[];
  readonly effect: number[];
  readonly top: number;
  action = 0;
  quality = FRESH_QUALITY;
  reward = 0;
  numerosity = 1;
  experience = 0;
  /** The steps at which it was last applied, and last met the genetic algorithm. */
  appliedAt = 0;
  bredAt = 0;
  /** The mean number of steps between applications. */
  delay = 0;
  /** Where it anticipated wrongly, if it ever has. See `Marks`. */
  mark: number[] | undefined = undefined;
  slot = -1;
  /** The next rule whose hash falls in the same place of its population's table. */
  nextInChain: Rule | undefined = undefined;
  /** The next three follow from the intervals, and `seal` works them out. */
  predictsChange = false;
  /** The total width of the condition's intervals. */
  breadth = 0;
  hash = 0;

  constructor(condition: number[], effect: number[], top: number) {
    this.condition = condition;
    this.effect = effect;
    this.top = top;
  }

  /** All wildcards. */
  static blank(features: number, top: number): Rule {
    const wildcards: number[] = [];
    for (let i = 0; i < features; i++) wildcards.push(0, top);
    return new Rule(wildcards, wildcards.slice(), top);
  }

  isWild(intervals: readonly number[], feature: number): boolean {
    return intervals[2 * feature + 1] - intervals[2 * feature] === this.top;
  }

  setCondition(feature: number, low: number, high: number): void {
    this.condition[2 * feature] = low;
    this.condition[2 * feature + 1] = high;
  }

  /** Call after changing the intervals. */
  seal(): this {
    const { condition, effect, top } = this;
    let breadth = 0;
    let hash = this.action;
    let predictsChange = false;
    for (let at = 0; at < condition.length; at += 2) {
      breadth += condition[at + 1] - condition[at];
      predictsChange ||= effect[at + 1] - effect[at] !== top;
      hash = Math.imul(hash ^ (condition[at] + Math.imul(1021, condition[at + 1])), 0x9e3779b1);
      hash = Math.imul(hash ^ (hash >>> 15) ^ effect[at + 1], 0x85ebca6b);
    }
    this.breadth = breadth;
    this.hash = hash >>> 8;
    this.predictsChange = predictsChange;
    return this;
  }

  /** Becomes an inexperienced, unmarked copy of `parent`. */
  inherit(parent: Rule, time: number): this {
    const { condition, effect } = this;
    for (let at = 0; at < condition.length; at++) {
      condition[at] = parent.condition[at];
      effect[at] = parent.effect[at];
    }
    this.action = parent.action;
    this.quality = parent.quality;
    this.reward = parent.reward;
    this.delay = parent.delay;
    this.experience = 1;
    this.appliedAt = time;
    this.bredAt = time;
    return this;
  }

  offspring(time: number): Rule {
    return new Rule(this.condition.slice(), this.effect.slice(), this.top).inherit(this, time);
  }

  /** Whether exactly the features that the effect names changed, and as it says. */
  anticipates(before: Int32Array, after: Int32Array): boolean {
    const { effect, top } = this;
    for (let i = 0; i < before.length; i++) {
      const low = effect[2 * i];
      const high = effect[2 * i + 1];
      if (high - low === top) {
        if (before[i] !== after[i]) return false;
      } else if (before[i] === after[i] || after[i] < low || after[i] > high) return false;
    }
    return true;
  }

  /** Whether every change that the effect names happened, so that naming more would make it right. */
  isCorrectable(before: Int32Array, after: Int32Array): boolean {
    const { effect } = this;
    for (let i = 0; i < before.length; i++) {
      if (this.isWild(effect, i)) continue;
      if (before[i] === after[i] || after[i] < effect[2 * i] || after[i] > effect[2 * i + 1]) {
        return false;
      }
    }
    return true;
  }

  equals(other: Rule): boolean {
    return (
      this.hash === other.hash &&
      this.action === other.action &&
      sameIntervals(this.condition, other.condition) &&
      sameIntervals(this.effect, other.effect)
    );
  }

  /** Whether it is more general than `other` and anticipates the same. For rules of one action. */
  generalises(other: Rule): boolean {
    if (this.breadth <= other.breadth) return false;
    const { condition, effect } = this;
    for (let at = 0; at < condition.length; at += 2) {
      if (condition[at] > other.condition[at] || condition[at + 1] < other.condition[at + 1]) {
        return false;
      }
      if (effect[at] > other.effect[at] || effect[at + 1] < other.effect[at + 1]) return false;
      // "Unchanged" spans every code, but it does not cover a change.
      if (this.isWild(effect, at >> 1) !== this.isWild(other.effect, at >> 1)) return false;
    }
    return true;
  }
}

export function sameIntervals(first: readonly number[], second: readonly number[]): boolean {
  for (let at = 0; at < first.length; at++) if (first[at] !== second[at]) return false;
  return true;
}
