// An outside program as a learner.
import { Fault, type Peer } from "../../core/protocol.ts";
import {
  describeBadAction,
  isAction,
  type Observation,
  type Spaces,
  type Step,
} from "./environments/environment.ts";
import type { Init, Turn } from "./messages.ts";
import type { TrialPlayer } from "./own-learner.ts";
import type { Task } from "./run.ts";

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

export class ProgramPlayer implements TrialPlayer {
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
