// The loops that every entry plays through, whether it answers at once or from another process.
import type { Seed } from "../../core/random.ts";
import type { Environment, Observation, Step } from "./environments/environment.ts";

/** Anything that plays: a `Policy`, a `Learner`, or a program whose answers are awaited. */
export interface Player {
  act(observation: Observation): number | Promise<number>;
  /** Takes what came of each action, before the next `act`. */
  learn?(step: Step): void;
  /** Ends training early. */
  readonly isFinished?: boolean;
}

/** Training that can pause after any step and carry on as if it had not. */
export class Training {
  steps = 0;
  episodes = 0;
  private readonly environment: Environment;
  private readonly player: Player;
  private observation: Observation;

  constructor(environment: Environment, player: Player, seed?: Seed) {
    this.environment = environment;
    this.player = player;
    this.observation = environment.reset({ seed }).observation;
  }

  /** Trains until `steps` have been played in all, or the player is finished. */
  async run(steps: number): Promise<void> {
    for (let awaited = this.runWhilePrompt(steps); awaited; awaited = this.runWhilePrompt(steps)) {
      this.play(await awaited);
    }
  }

  /** Stops at the first answer that has to be awaited, and returns it. */
  private runWhilePrompt(steps: number): Promise<number> | undefined {
    const { player } = this;
    while (this.steps < steps && !player.isFinished) {
      const action = player.act(this.observation);
      if (typeof action === "object") return action;
      this.play(action);
    }
    return undefined;
  }

  private play(action: number): void {
    const step = this.environment.step(action);
    this.steps++;
    this.player.learn?.(step);
    if (step.terminated || step.truncated) {
      this.episodes++;
      this.observation = this.environment.reset().observation;
    } else this.observation = step.observation;
  }
}

/** Trains a learner for at most `steps` steps. */
export async function learn(
  environment: Environment,
  learner: Player,
  { steps, seed }: { readonly steps: number; readonly seed?: Seed },
): Promise<{ readonly steps: number; readonly episodes: number }> {
  const training = new Training(environment, learner, seed);
  await training.run(steps);
  return { steps: training.steps, episodes: training.episodes };
}

export interface Evaluation {
  /** The mean return and the mean length of an episode. */
  readonly reward: number;
  readonly steps: number;
  /** The actions of one episode after another, up to a million. With the seed, they replay it. */
  readonly actions: readonly number[];
}

/** Where an environment has no step limit, a policy that loops is cut off here. */
const LONGEST_UNLIMITED_EPISODE = 200_000;
export const MOST_ACTIONS_KEPT = 1_000_000;

export function longestEpisode({ stepLimit }: Environment): number {
  return stepLimit === Infinity ? LONGEST_UNLIMITED_EPISODE : stepLimit;
}

export async function evaluate(
  environment: Environment,
  player: Player,
  { episodes, seed = Math.random() }: { readonly episodes: number; readonly seed?: Seed },
): Promise<Evaluation> {
  const longest = longestEpisode(environment);
  const actions: number[] = [];
  let reward = 0;
  let steps = 0;
  for (let episode = 0; episode < episodes; episode++) {
    let { observation } = environment.reset(episode === 0 ? { seed } : undefined);
    for (let length = 1, isOver = false; !isOver; length++) {
      const answer = player.act(observation);
      const action = typeof answer === "object" ? await answer : answer;
      let step = environment.step(action);
      isOver = step.terminated || step.truncated;
      if (!isOver && length === longest) {
        step = { ...step, truncated: true };
        isOver = true;
      }
      player.learn?.(step);
      if (steps < MOST_ACTIONS_KEPT) actions.push(action);
      observation = step.observation;
      reward += step.reward;
      steps++;
    }
  }
  return { reward: reward / episodes, steps: steps / episodes, actions };
}
