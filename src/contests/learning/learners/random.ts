import { Random } from "../../../core/random.ts";
import type { Spaces } from "../environments/environment.ts";
import type { Given, Learner, Statistics } from "./learner.ts";
import type { RandomModel } from "./model.ts";

/** The baseline: every action is as likely as any other, and training is skipped. */
export class RandomLearner implements Learner {
  readonly isFinished = true;
  private readonly actions: number;
  private readonly random: Random;

  constructor({ actionSpace }: Spaces, { seed = Math.random() }: Given<unknown> = {}) {
    this.actions = actionSpace.n;
    this.random = new Random(seed);
  }

  act(): number {
    return this.random.below(this.actions);
  }

  learn(): void {}

  model(): RandomModel {
    return { kind: "random", actions: this.actions };
  }

  statistics(): Statistics {
    return {};
  }
}
