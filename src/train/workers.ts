import { parseOption } from "../core/options.ts";
import { contestAddress } from "../judge/contests.ts";
import { LocalPool, WORKERS } from "../judge/pool.ts";
import { WorkerDied } from "../judge/task-errors.ts";

const MOST_TRIES = 4;

/** Runs a trainer's tasks. No process starts unless there is one. */
export class TrainingWorkers {
  private readonly contest: string;
  private readonly count: number;
  private pool: LocalPool | undefined;

  constructor(contest: string, workers: number | string | undefined) {
    this.contest = contestAddress(contest);
    this.count = parseOption("workers", WORKERS, workers);
  }

  /** Ctrl-C at a terminal ends the workers too, and the entry must still be finished after it. */
  async run(task: unknown): Promise<unknown> {
    this.pool ??= new LocalPool(this.count);
    for (let tries = 1; ; tries++) {
      try {
        return await this.pool.run("train", { contest: this.contest, task });
      } catch (error) {
        if (!(error instanceof WorkerDied) || tries === MOST_TRIES) throw error;
      }
    }
  }

  async close(): Promise<void> {
    await this.pool?.close();
  }
}
