import type { Seed } from "../../../core/random.ts";

/** Bounds are inclusive, one a feature. `discrete` features are whole numbers; a `box` may be unbounded. */
export interface ObservationSpace {
  readonly kind: "discrete" | "box";
  readonly low: readonly number[];
  readonly high: readonly number[];
}

/** The actions are 0 to `n` - 1. */
export interface ActionSpace {
  readonly n: number;
}

/** All that a learner is told about an environment. */
export interface Spaces {
  readonly observationSpace: ObservationSpace;
  readonly actionSpace: ActionSpace;
  /** The longest episode: 1 for a one-step problem, and `Infinity` if there is no limit. */
  readonly stepLimit: number;
}

export type Observation = readonly number[];

export interface Step {
  readonly observation: Observation;
  readonly reward: number;
  /** The episode reached an end of its own, after which nothing more can be earned. */
  readonly terminated: boolean;
  /** The episode was cut off at the step limit. */
  readonly truncated: boolean;
}

/** What learners train on. A user's own environment needs no more than this. */
export interface Environment extends Spaces {
  /** Starts an episode. Without a seed the random stream carries on. */
  reset(options?: { readonly seed?: Seed }): { readonly observation: Observation };
  step(action: number): Step;
}

export function discrete(sizes: readonly number[]): ObservationSpace {
  return { kind: "discrete", low: sizes.map(() => 0), high: sizes.map((size) => size - 1) };
}

export function box(low: readonly number[], high: readonly number[]): ObservationSpace {
  return { kind: "box", low, high };
}

export function isAction(action: unknown, { n }: ActionSpace): action is number {
  return Number.isInteger(action) && (action as number) >= 0 && (action as number) < n;
}

export function describeBadAction(action: unknown, { n }: ActionSpace): string {
  const shown = typeof action === "number" ? action : `${typeof action} ${String(action)}`;
  return `an action must be a whole number from 0 to ${n - 1}, not ${shown}.`;
}
