import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import type { Log } from "../../log.ts";

/** Of all a program's processes together. */
export interface Usage {
  readonly cpuSeconds: number;
  /** 0 where the kernel enforces the limit, as it counts more exactly. */
  readonly memoryBytes: number;
  readonly processes: number;
  /** Whether any process is running or waiting for its turn to. */
  readonly isBusy: boolean;
}

/** A program that has been started, however it is confined. */
export interface Running {
  readonly input: Writable;
  readonly output: Readable;
  /** The exit status; 128 plus the number of a signal that ended it. */
  readonly ended: Promise<number>;
  /** For a program in a debugger, which may pause for as long as it likes. */
  readonly isUnlimited?: boolean;
  /** `undefined` where the system does not tell. */
  usage(): Usage | undefined;
  /** A limit that the kernel enforced. */
  limitReached(): Promise<"memory" | "processes" | "time" | undefined>;
  /** Ends every process and removes what was made for them. May be called again. */
  stop(): Promise<void>;
}

/** A child's streams, with stderr going to the log. It has ended once its log is whole. */
export function streamsOf(
  child: ChildProcess,
  log: Log,
): Pick<Running, "input" | "output" | "ended"> {
  // Writing to a program that has died is found out by reading from it.
  for (const stream of child.stdio) stream?.on("error", () => {});
  child.stderr?.on("data", (bytes: Buffer) => log.write(bytes));
  const logged = new Promise((resolve) => child.stderr?.on("close", resolve));
  const exited = new Promise<number>((resolve, reject) => {
    child.on("error", reject);
    child.on("exit", (code, signal) =>
      resolve(code ?? 128 + constants.signals[signal as NodeJS.Signals]),
    );
  });
  return {
    input: child.stdin as Writable,
    output: child.stdout as Readable,
    ended: Promise.all([exited, logged]).then(([status]) => status),
  };
}

/** Makes a clean-up safe to call twice. */
export function once(action: () => Promise<void>): () => Promise<void> {
  let done: Promise<void> | undefined;
  return () => {
    done ??= action();
    return done;
  };
}
