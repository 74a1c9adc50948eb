// Holds a running program to its limits, and says why one ended.
import { constants } from "node:os";
import { Fault, type ProgramLimits } from "../../core/protocol.ts";
import { WALL_FACTOR } from "../cpu-limit.ts";
import type { Log } from "../log.ts";
import type { Running, Usage } from "./launch/running.ts";
import { MOST_PROCESSES } from "./limits.ts";

const LOOK_EVERY_MILLISECONDS = 50;
/** Shells and sandboxes report a death by signal as this plus the signal's number. */
const SIGNALLED = 128;
const NOT_FOUND = 127;
const OUT_OF_MEMORY = /MemoryError|bad_alloc|heap out of memory|Cannot allocate memory/;

const overTime = (limits: ProgramLimits) =>
  new Fault("timeout", `it used more than ${limits["time-limit"]} CPU seconds`);
const overMemory = (limits: ProgramLimits) =>
  new Fault("memory", `it used more than ${limits["memory-limit"]} MiB`);
const overProcesses = () =>
  new Fault("crash", `it started more than ${MOST_PROCESSES} processes and threads`);

export function faultOfUsage(usage: Usage | undefined, limits: ProgramLimits): Fault | undefined {
  if (!usage) return undefined;
  if (usage.memoryBytes > limits["memory-limit"] * 2 ** 20) return overMemory(limits);
  if (usage.processes >= MOST_PROCESSES) return overProcesses();
  return usage.cpuSeconds > limits["time-limit"] ? overTime(limits) : undefined;
}

/** Looks at a program until the returned function is called. `onLook` sees each sound reading. */
export function watch(
  running: Running,
  limits: ProgramLimits,
  onFault: (fault: Fault) => void,
  onLook?: (usage: Usage | undefined) => void,
): () => void {
  const wallSeconds = WALL_FACTOR * limits["time-limit"] + 10;
  const deadline = performance.now() + 1000 * wallSeconds;
  const timer = setInterval(() => {
    const usage = running.usage();
    const fault = faultOfUsage(usage, limits);
    if (fault) onFault(fault);
    else if (performance.now() > deadline)
      onFault(new Fault("timeout", `it took over ${wallSeconds} s of wall time`));
    else onLook?.(usage);
  }, LOOK_EVERY_MILLISECONDS);
  return () => clearInterval(timer);
}

export async function faultAtExit(
  running: Running,
  status: number,
  limits: ProgramLimits,
  log: Log,
): Promise<Fault> {
  const limit = await running.limitReached();
  if (limit === "memory" || OUT_OF_MEMORY.test(log.text().slice(-1000))) return overMemory(limits);
  if (limit === "processes") return overProcesses();
  const signal = Object.entries(constants.signals).find(
    ([, number]) => number === status - SIGNALLED,
  )?.[0];
  if (limit === "time" || signal === "SIGXCPU") return overTime(limits);
  if (signal) return new Fault("crash", `it was ended by ${signal}`);
  const hint =
    status === NOT_FOUND
      ? ", as when a command is not found; `tiltyard doctor` lists those that an entry has"
      : "";
  return new Fault("crash", `it exited with status ${status}${hint}`);
}
