import { readdirSync, readFileSync } from "node:fs";
import type { Usage } from "./running.ts";

/** Linux reports times in these whatever its real tick. */
const TICKS_A_SECOND = 100;

/** Positions in /proc/PID/stat, counted from the field after the command's name. */
const FIELD = { state: 0, parent: 1, session: 3, times: 11, threads: 17 };

export function readSystemFile(path: string): string | undefined {
  try {
    return readFileSync(path, "latin1");
  } catch {
    // The process or the group has just ended.
    return undefined;
  }
}

/** A process and all that it has started, as /proc shows them. */
export class ProcessTree {
  private readonly root: number;
  private readonly members: Set<number>;
  /** Remembered, so that a look costs little on a machine with many processes. */
  private strangers = new Set<number>();
  private cpuSeconds = 0;

  constructor(root: number) {
    this.root = root;
    this.members = new Set([root]);
  }

  usage(): Usage | undefined {
    if (process.platform !== "linux") return undefined;
    const stats = this.readMembers();
    const total = { ticks: 0, kibibytes: 0, processes: 0, isBusy: false };
    for (const [pid, fields] of stats) {
      // Its own user and system time, then those of the children that it has waited for.
      for (const time of fields.slice(FIELD.times, FIELD.times + 4)) total.ticks += Number(time);
      // Not the pages of libraries, which all programs share.
      const status = readSystemFile(`/proc/${pid}/status`) ?? "";
      for (const [, size] of status.matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm))
        total.kibibytes += Number(size);
      total.processes += Number(fields[FIELD.threads]);
      total.isBusy ||= /[RD]/.test(fields[FIELD.state]);
    }
    this.cpuSeconds = Math.max(this.cpuSeconds, total.ticks / TICKS_A_SECOND);
    return {
      cpuSeconds: this.cpuSeconds,
      memoryBytes: total.kibibytes * 1024,
      processes: total.processes,
      isBusy: total.isBusy,
    };
  }

  /** The members at the last look. */
  get pids(): number[] {
    return [...this.members];
  }

  private readMembers(): [number, string[]][] {
    const { members, root } = this;
    const pids = readdirSync("/proc").map(Number).filter(Boolean);
    const stats = new Map<number, string[]>();
    for (const pid of pids) {
      const stat = this.strangers.has(pid) ? undefined : readSystemFile(`/proc/${pid}/stat`);
      // The name may hold spaces and brackets, so the fields are found from its end.
      if (stat) stats.set(pid, stat.slice(stat.lastIndexOf(")") + 2).split(" "));
    }
    const unplaced = new Set<number>();
    for (let known = -1; known !== members.size; ) {
      known = members.size;
      for (const [pid, fields] of stats) {
        const parent = Number(fields[FIELD.parent]);
        if (members.has(parent) || Number(fields[FIELD.session]) === root) members.add(pid);
        // Its parent ended during this look; the next will show who has adopted it.
        else if (parent > 0 && !stats.has(parent) && !this.strangers.has(parent)) unplaced.add(pid);
      }
    }
    for (const pid of members) if (!stats.has(pid)) members.delete(pid);
    if (unplaced.size === 0) this.strangers = new Set(pids.filter((pid) => !members.has(pid)));
    return [...stats].filter(([pid]) => members.has(pid));
  }
}
