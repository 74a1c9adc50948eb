import type { ProgramLimits } from "../../core/protocol.ts";

/** Threads count too. */
export const MOST_PROCESSES = 128;
export const MOST_OPEN_FILES = 1024;
/** For each folder that a program can write to. */
export const DISK_MIB = 256;
export const LONGEST_REPLY = 64 * 1024;
/** A program that owes a reply may sleep this long before it counts as stuck. */
export const IDLE_SECONDS = 3;

export const BUILD_LIMITS: ProgramLimits = { "time-limit": 120, "memory-limit": 2048 };

/** The kernel's own limit on each process, in case the judge's watch is late or blind. */
export function cpuBackstop(limits: ProgramLimits): number {
  return Math.ceil(limits["time-limit"]) + 1;
}
