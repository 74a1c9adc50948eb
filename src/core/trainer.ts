import type { Builtin } from "./contest.ts";
import type { BuiltinProgram, Entry } from "./entry.ts";
import type { Paper } from "./paper.ts";
import type { Random } from "./random.ts";

/** A run of training as it stands. */
export interface TrainingState {
  readonly evaluations: number;
  /** What to write into the output folder, by name. One of them is an entry for the contest. */
  readonly files: Readonly<Record<string, string | Uint8Array | Paper>>;
  /** Whatever else a resumed run needs. It must survive JSON. */
  readonly checkpoint?: unknown;
}

export interface TrainingEnd extends TrainingState {
  /** What the user is told about the entry, such as its score on unseen instances. */
  readonly figures: Readonly<Record<string, number>>;
}

/** What `train` lends to a trainer. The clock, the folder and Ctrl-C are its business. */
export interface TrainingSession<Options> {
  readonly options: Options;
  readonly method: BuiltinProgram;
  readonly against: readonly Entry[];
  /** As in a match. A resumed run gets both streams from their start again. */
  readonly world: Random;
  readonly agent: Random;
  /** The budget of the whole run: `Infinity` when time alone limits it, and absent if neither does. */
  readonly evaluations: number | undefined;
  /** Where an earlier sitting stopped. */
  readonly resumed: Omit<TrainingState, "files"> | undefined;
  /**
   * Call it several times a second. It shows progress, calls `state` when a save is due, and
   * answers `false` once time is up or the user has interrupted. `figures` join the progress line.
   */
  proceed(
    evaluations: number,
    state: () => TrainingState,
    figures?: TrainingEnd["figures"],
  ): Promise<boolean>;
  /** Has the trainer's `work` do a task on a worker process. Tasks and results are plain data. */
  delegate(task: unknown): Promise<unknown>;
  /** The command line that repeats this run up to so many evaluations, in printable ASCII. */
  command(evaluations: number): string;
}

/** Makes entries for a contest. */
export interface Trainer<Options> {
  /** The first is the default. */
  readonly methods: Readonly<Record<string, Omit<Builtin, "file">>>;
  /** What an evaluation is, as a singular noun. */
  readonly evaluation: string;
  /** Whether `against` means anything. */
  readonly takesOpponents?: boolean;
  /** The budget if the user gives none. Without it, that is up to `run`. */
  readonly defaultEvaluations?: number;
  /** What `delegate` runs. A task whose worker dies is run again. */
  work?(task: unknown): unknown;
  /** The same session gives the same files for the same number of evaluations, resumed or not. */
  run(session: TrainingSession<Options>): Promise<TrainingEnd>;
}
