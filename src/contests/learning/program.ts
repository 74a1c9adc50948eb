// An outside program as a learner.
import { Fault, type Peer } from "../../core/protocol.ts";
import type { Random } from "../../core/random.ts";
import {
  describeBadAction,
  isAction,
  type Observation,
  type Spaces,
  type Step,
} from "./environments/environment.ts";
import type { Init, Turn } from "./messages.ts";
import { drawSeeds, type Task } from "./run.ts";
import { type Evaluation, evaluate, learn, type Player } from "./trial.ts";

const finite = (value: number) => (Number.isFinite(value) ? value : null);

export function initMessage(task: Task, trainingSteps: number): Init {
  const { observationSpace, actionSpace, stepLimit } = task.make();
  const { kind, low, high } = observationSpace;
  return {
    observationSpace: { kind, low: low.map(finite), high: high.map(finite) },
    actions: actionSpace.n,
    stepLimit: finite(stepLimit),
    trainingSteps,
    evaluationEpisodes: task.episodes,
  };
}

class ProgramPlayer implements Player {
  isFinished = false;
  private phase: Turn["phase"] = "training";
  private last: Turn["last"] = null;
  private readonly peer: Peer;
  private readonly spaces: Spaces;

  constructor(peer: Peer, spaces: Spaces) {
    this.peer = peer;
    this.spaces = spaces;
  }

  async act(observation: Observation): Promise<number> {
    const turn: Turn = { phase: this.phase, observation: [...observation], last: this.last };
    const { move, finished = false } = await this.peer.ask(turn);
    const { actionSpace } = this.spaces;
    if (!isAction(move, actionSpace))
      throw new Fault("illegal-move", describeBadAction(move, actionSpace));
    this.isFinished = finished;
    return move;
  }

  learn({ observation, reward, terminated, truncated }: Step): void {
    this.last = { observation: [...observation], reward, terminated, truncated };
  }

  /** Cuts off the episode that training was in the middle of. */
  beginEvaluation(): void {
    this.phase = "evaluation";
    if (this.last && !this.last.terminated) this.last.truncated = true;
  }
}

/** One trial, on the same episodes as a built-in learner gets. */
export async function playProgram(
  peer: Peer,
  task: Task,
  steps: number,
  world: Random,
): Promise<{ evaluation: Evaluation; trained: number }> {
  const seeds = drawSeeds(world);
  const environment = task.make();
  const player = new ProgramPlayer(peer, environment);
  const training = await learn(environment, player, { steps, seed: seeds.training });
  player.beginEvaluation();
  const evaluation = await evaluate(task.make(), player, {
    episodes: task.episodes,
    seed: seeds.evaluation,
  });
  return { evaluation, trained: training.steps };
}
