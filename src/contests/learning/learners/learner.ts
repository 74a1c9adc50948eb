import type { Seed } from "../../../core/random.ts";
import type { Encoding } from "../environments/encoding.ts";
import type { Observation, Step } from "../environments/environment.ts";
import type { Model } from "./model.ts";

/** Chooses actions and learns nothing. */
export interface Policy {
  act(observation: Observation): number;
}

/** Figures that describe a learner as it stands, such as `population`. */
export type Statistics = Readonly<Record<string, number>>;

/** What a learner believes that actions do. */
export interface WorldModel {
  readonly encoding: Encoding;
  /** Whether it reliably expects this transition. */
  predicts(before: Observation, action: number, after: Observation): boolean;
}

/** Calls of `act` and `learn` alternate. Nothing else changes a learner. */
export interface Learner {
  act(observation: Observation): number;
  /** Takes what came of the last action. */
  learn(step: Step): void;
  /** It wants no more training. */
  readonly isFinished: boolean;
  readonly worldModel?: WorldModel;
  /** What it has learnt so far, as plain data that later training leaves alone. */
  model(): Model;
  statistics(): Statistics;
}

/** A learner's parameters as a program gives them, with the seed of its random choices. */
export type Given<Parameters> = Partial<Parameters> & { readonly seed?: Seed };
