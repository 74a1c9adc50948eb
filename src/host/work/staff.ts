import { Tinypool } from "tinypool";
import { InputError } from "../../core/errors.ts";
import { packagePath } from "../../files/package.ts";
import type * as clerk from "./clerk.ts";
import type * as judging from "./judging.ts";

type Tasks = Record<string, (input: never) => Promise<unknown>>;

const CLERK_HEAP_MIB = 1024;
const CLERK_IDLE_MILLISECONDS = 60_000;

/** A pool whose tasks are the exports of one module. */
export class Desk<Module extends Tasks> {
  private readonly pool: Tinypool;

  constructor(options: ConstructorParameters<typeof Tinypool>[0]) {
    this.pool = new Tinypool(options);
    // The death of an idle worker; the pool replaces it.
    this.pool.on("error", () => {});
  }

  async run<Name extends keyof Module & string>(
    name: Name,
    input: Parameters<Module[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Module[Name]>>> {
    try {
      return await this.pool.run(input, { name, signal });
    } catch (thrown) {
      // An error loses its class on the way.
      const { name: kind, message } = thrown as Error;
      throw kind === "InputError" ? new InputError(message) : new Error(message);
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}

export type Clerks = Desk<typeof clerk>;
export type Judge = Desk<typeof judging>;

/** Processes, so that one which an upload exhausts takes nothing with it. */
export function hireClerks(count: number): Clerks {
  return new Desk({
    filename: packagePath("dist/host-clerk.js"),
    runtime: "child_process",
    execArgv: [`--max-old-space-size=${CLERK_HEAP_MIB}`],
    minThreads: 0,
    maxThreads: count,
    idleTimeout: CLERK_IDLE_MILLISECONDS,
  });
}

/** A thread, so that it dies in the same instant as the server and no run has two writers. */
export function hireJudge(): Judge {
  return new Desk({
    filename: packagePath("dist/host-judge.js"),
    execArgv: [],
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: 10_000,
    useAtomics: false,
  });
}
