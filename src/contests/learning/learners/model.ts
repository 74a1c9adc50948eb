// What learners have learnt, as plain data. A model plays through `policyOf`, and never changes.
import type { Encoding } from "../environments/encoding.ts";

export type Bounds = readonly [low: number, high: number];

/** Intervals are of the encoding's codes. `null` is "any" in a condition, "unchanged" in an effect. */
export interface AnticipatoryRule {
  readonly condition: readonly (Bounds | null)[];
  readonly action: number;
  readonly effect: readonly (Bounds | null)[];
  readonly quality: number;
  readonly reward: number;
  readonly numerosity: number;
  readonly experience: number;
}

export interface AnticipatoryModel {
  readonly kind: "anticipatory";
  readonly actions: number;
  readonly encoding: Encoding;
  readonly rules: readonly AnticipatoryRule[];
}

/** Intervals are of positions, from 0 at the encoding's `low` to 1 at its `high`. */
export interface PayoffRule {
  readonly condition: readonly Bounds[];
  readonly action: number;
  /** The payoff at the middle of the space and, in a linear rule, its slope along each position. */
  readonly weights: readonly number[];
  readonly error: number;
  readonly fitness: number;
  readonly numerosity: number;
  readonly experience: number;
}

export interface PayoffModel {
  readonly kind: "payoff";
  readonly actions: number;
  readonly encoding: Encoding;
  readonly rules: readonly PayoffRule[];
}

export interface TableModel {
  readonly kind: "table";
  readonly actions: number;
  readonly encoding: Encoding;
  /** The codes of each known state, one state after another. */
  readonly states: readonly number[];
  /** Each state's action values, likewise. `null` is an action about which nothing is known. */
  readonly values: readonly (number | null)[];
  /** The rules that a planner's values were worked out with. */
  readonly rules?: readonly AnticipatoryRule[];
}

export interface LinearModel {
  readonly kind: "linear";
  readonly actions: number;
  /** For each action, a constant and then a weight a feature. The highest sum is played. */
  readonly weights: readonly (readonly number[])[];
}

export interface RandomModel {
  readonly kind: "random";
  readonly actions: number;
}

export type Model = AnticipatoryModel | PayoffModel | TableModel | LinearModel | RandomModel;
