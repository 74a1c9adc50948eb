import { availableParallelism } from "node:os";
import { Tinypool } from "tinypool";
import { integer, parseOption } from "../core/options.ts";
import { packagePath } from "../files/package.ts";
import type { Executor, TaskInput, TaskResult, Tasks } from "./executor.ts";
import { type PlainError, revive } from "./task-errors.ts";

export const WORKERS = integer(availableParallelism(), { min: 1, max: 1024 }, "worker processes");

const WORKER_FLAGS = [
  // An entry's calls nest on the real stack; V8's default would stop it well short of its 8 MiB.
  "--stack-size=6000",
  // 1 GiB for the compiler, which a hostile source could otherwise blow up to four.
  "--wasm-max-mem-pages=16384",
  "--expose-gc",
];

/** Worker processes, not threads: only a process has a CPU clock of its own in Node 20. */
export class LocalPool implements Executor {
  readonly slots: number;
  private readonly pool: Tinypool;

  /** Starts `eager` workers at once, and the others when there is work for them. */
  constructor(workers: number | string | undefined, eager = 0) {
    this.slots = parseOption("workers", WORKERS, workers);
    // Node parses extra certificates at start-up, which doubles it, and workers use no network.
    const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
    this.pool = new Tinypool({
      filename: packagePath("dist/worker.js"),
      runtime: "child_process",
      serialization: "advanced",
      execArgv: WORKER_FLAGS,
      env: env as Record<string, string>,
      minThreads: Math.min(eager, this.slots),
      maxThreads: this.slots,
      idleTimeout: 2 ** 31 - 1,
    });
    // The death of an idle worker; the pool replaces it.
    this.pool.on("error", () => {});
  }

  async run<Name extends keyof Tasks>(
    name: Name,
    input: TaskInput<Name>,
  ): Promise<TaskResult<Name>> {
    try {
      return await this.pool.run(input, { name });
    } catch (thrown) {
      throw revive(thrown as PlainError);
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
