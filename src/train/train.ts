import { setImmediate as nextTurn } from "node:timers/promises";
import type { Notify } from "../core/contest.ts";
import { plural } from "../core/errors.ts";
import { Random } from "../core/random.ts";
import type { TrainingState } from "../core/trainer.ts";
import { streamSeed } from "../judge/seeds.ts";
import { repeatCommand } from "./command.ts";
import { claim, save } from "./folder.ts";
import { planTraining, type TrainingRequest } from "./plan.ts";
import { TrainingWorkers } from "./workers.ts";

export interface TrainProgress {
  readonly evaluations: number;
  readonly seconds: number;
  /** The share of the budget that is spent, if the budget is known. */
  readonly share?: number;
  /** How training stands, such as the best score so far. */
  readonly figures: Readonly<Record<string, number>>;
}

export interface TrainRequest extends TrainingRequest {
  readonly workers?: number | string;
  /** Stops training early. The entry so far is written, and the result says `interrupted`. */
  readonly signal?: AbortSignal;
  readonly onNote?: Notify;
  readonly onProgress?: (progress: TrainProgress) => void;
}

export interface TrainResult {
  readonly contest: string;
  readonly method: string;
  readonly seed: string;
  readonly evaluations: number;
  readonly seconds: number;
  readonly interrupted: boolean;
  readonly figures: Readonly<Record<string, number>>;
  readonly files: readonly string[];
}

const SECONDS_BETWEEN_SAVES = 30;
/** A signal is heard only when the event loop has a turn. */
const SECONDS_BETWEEN_TURNS = 0.05;

const now = () => performance.now() / 1000;

/** Trains an entry and writes it into `out`. Bad input rejects with an `InputError`. */
export async function train(request: TrainRequest): Promise<TrainResult> {
  const { out, signal, onNote = () => {}, onProgress } = request;
  signal?.throwIfAborted();
  const plan = await planTraining(request, onNote);
  const workers = new TrainingWorkers(request.contest, request.workers);
  const { trainer, settings, against, budget, resumed } = plan;
  const { contest, method, parameters, options, seed } = settings;
  const earlier = resumed ?? { evaluations: 0, seconds: 0 };
  if (resumed) onNote(`Resuming ${out} after ${plural(earlier.evaluations, trainer.evaluation)}.`);

  let began = now();
  let turnedAt = began;
  let savedAt = began;
  const seconds = () => earlier.seconds + now() - began;

  function write({ files, evaluations, checkpoint }: TrainingState): Promise<string[]> {
    return save(out, { settings, budget, seconds: seconds(), evaluations, checkpoint }, files);
  }

  async function proceed(
    evaluations: number,
    state: () => TrainingState,
    figures = {},
  ): Promise<boolean> {
    if (now() - turnedAt > SECONDS_BETWEEN_TURNS) {
      await nextTurn();
      turnedAt = now();
      const share = budget.seconds
        ? seconds() / budget.seconds
        : budget.evaluations && evaluations / budget.evaluations;
      onProgress?.({ evaluations, seconds: seconds(), share, figures });
    }
    if (evaluations < earlier.evaluations) {
      // A trainer may resume by replaying. That is free, and stopping it must not lose the entry.
      signal?.throwIfAborted();
      savedAt = began = now();
      return true;
    }
    if (now() - savedAt > SECONDS_BETWEEN_SAVES) {
      await write(state());
      savedAt = now();
    }
    return !signal?.aborted && seconds() < (budget.seconds ?? Infinity);
  }

  const release = claim(out);
  try {
    const end = await trainer.run({
      options,
      method: { kind: "builtin", name: method, parameters },
      against,
      world: new Random(streamSeed(seed, "world", "training")),
      agent: new Random(streamSeed(seed, "agent", "training")),
      evaluations: budget.seconds ? Infinity : budget.evaluations,
      resumed,
      proceed,
      delegate: (task) => workers.run(task),
      command: (evaluations) => repeatCommand(request, plan, evaluations),
    });
    const { evaluations, figures } = end;
    const interrupted = signal?.aborted ?? false;
    const files = await write(end);
    return { contest, method, seed, evaluations, seconds: seconds(), interrupted, figures, files };
  } finally {
    release();
    await workers.close();
  }
}
