import type { WasmProgram } from "../../core/entry.ts";
import type { Host } from "../../core/host.ts";
import type { Outcome } from "../../core/outcome.ts";
import { withinCpuLimit } from "../cpu-limit.ts";
import { Log } from "../log.ts";
import { MEMORY_MIB } from "./limits.ts";
import { releaseMemories, withSharedMemory } from "./memory.ts";
import { Sandbox, Stopped } from "./sandbox.ts";

const MOST_MODULES_KEPT = 2000;
const modules = new Map<string, WebAssembly.Module>();

/** Kept from map to map, with the optimised code that V8 has made for it by then. */
function moduleOf({ hash, bytes }: WasmProgram): WebAssembly.Module {
  if (modules.size > MOST_MODULES_KEPT) modules.clear();
  const module = modules.get(hash) ?? new WebAssembly.Module(withSharedMemory(bytes));
  modules.set(hash, module);
  return module;
}

const TRAPS: readonly [RegExp, string][] = [
  [/^unreachable/, "it used a null pointer, called abort or failed an assert"],
  [/out of bounds/, "it went outside its memory: a wild pointer or index, or a stack overflow"],
  [/call stack/, "it overflowed its stack"],
  [/by zero/, "it divided by zero"],
  [/null function|signature mismatch/, "it called through a bad function pointer"],
];

function describeFault(error: unknown): string {
  if (error instanceof Stopped) return error.message;
  // A longjmp with nowhere to land arrives as a WebAssembly exception, which is no Error.
  if (!(error instanceof Error)) return "it called longjmp without a live setjmp";
  return TRAPS.find(([trap]) => trap.test(error.message))?.[1] ?? error.message;
}

function attempt<Detail>(
  program: WasmProgram,
  log: Log,
  play: (exports: WebAssembly.Exports) => Outcome<Detail>,
): Outcome<Detail> {
  const sandbox = new Sandbox(log);
  let exports: WebAssembly.Exports | undefined;
  try {
    exports = sandbox.start(moduleOf(program));
    const outcome = play(exports);
    sandbox.checkNullGuard();
    return outcome;
  } catch (error) {
    const reason = describeFault(error);
    if (!sandbox.wasRefusedMemory) return { score: 0, verdict: "crash", reason };
    return {
      score: 0,
      verdict: "memory",
      reason: `malloc passed ${MEMORY_MIB} MiB, then ${reason}`,
    };
  } finally {
    try {
      (exports?.tiltyard_flush as (() => void) | undefined)?.();
    } catch {
      // A crash may have wrecked libc's buffers, which costs an unfinished line at most.
    }
  }
}

export const runC: Host["runC"] = (program, cpuLimitSeconds, play) => {
  releaseMemories();
  let log = new Log();
  const outcome = withinCpuLimit(cpuLimitSeconds, () => {
    log = new Log();
    return attempt(program, log, play);
  }) ?? {
    score: 0,
    verdict: "timeout",
    reason: `it used more than ${cpuLimitSeconds} CPU seconds`,
  };
  return log.addTo(outcome);
};
