// A learner that brings no model: a user's own, in the judge's process or in a program.
import type { Builtin } from "../../core/contest.ts";
import type { GivenOptions } from "../../core/options.ts";
import type { Random } from "../../core/random.ts";
import type { Spaces } from "./environments/environment.ts";
import { drawSeeds, type Task } from "./run.ts";
import { type Evaluation, evaluate, learn, type Player } from "./trial.ts";

export interface TrialPlayer extends Player {
  /** Training is over, perhaps in mid-episode, and the episodes that follow are scored. */
  beginEvaluation?(): void;
}

export interface OwnLearner extends Omit<Builtin, "file"> {
  /** A fresh learner for one trial, which draws all its chance from `random`. */
  create(spaces: Spaces, parameters: GivenOptions, random: Random): TrialPlayer;
}

/** One trial, on the same episodes as a built-in learner gets. */
export async function trainAndEvaluate(
  create: (spaces: Spaces) => TrialPlayer,
  task: Task,
  steps: number,
  world: Random,
): Promise<{ evaluation: Evaluation; metrics: { trained: number }; curve: [] }> {
  const seeds = drawSeeds(world);
  const environment = task.make();
  const { observationSpace, actionSpace, stepLimit } = environment;
  const player = create({ observationSpace, actionSpace, stepLimit });
  const training = await learn(environment, player, { steps, seed: seeds.training });
  player.beginEvaluation?.();
  const evaluation = await evaluate(task.make(), player, {
    episodes: task.episodes,
    seed: seeds.evaluation,
  });
  return { evaluation, metrics: { trained: training.steps }, curve: [] };
}
