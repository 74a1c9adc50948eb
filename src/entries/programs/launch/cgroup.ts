// Control groups, where this user may make them: the kernel then holds a whole tree to its limits.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, rmdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { MOST_PROCESSES } from "../limits.ts";
import { readSystemFile } from "./process-tree.ts";

const ROOT = "/sys/fs/cgroup";
const IS_VERSION_2 = existsSync(join(ROOT, "cgroup.controllers"));

type Folders = Readonly<Record<"memory" | "pids" | "cpuacct", string>>;

function eachController(folderOf: (controller: string) => string): Folders {
  return { memory: folderOf("memory"), pids: folderOf("pids"), cpuacct: folderOf("cpuacct") };
}

/** In version 1 each controller has a tree of its own; in version 2 they are one. */
function foldersOf(pid: number | "self"): Folders {
  const lines = (readSystemFile(`/proc/${pid}/cgroup`) ?? "")
    .split("\n")
    .map((line) => line.split(":"));
  return eachController((controller) => {
    const tree = IS_VERSION_2 ? "" : controller;
    const line = lines.find(([, controllers]) => controllers?.split(",").includes(tree));
    return join(ROOT, tree, line?.slice(2).join(":") ?? "absent");
  });
}

function count(path: string, key: string): number {
  return Number(new RegExp(`^${key} (\\d+)`, "m").exec(readSystemFile(path) ?? "")?.[1] ?? 0);
}

export class Cgroup {
  private readonly folders: Folders;

  private constructor(folders: Folders) {
    this.folders = folders;
  }

  /** The group that a container engine made for the container with this first process. */
  static ofContainer(pid: number, id: string): Cgroup | undefined {
    const folders = foldersOf(pid);
    return folders.cpuacct.includes(id) ? new Cgroup(folders) : undefined;
  }

  /** A new group with the limits set, or `undefined` if we may not make one. */
  static create(memoryMib: number): Cgroup | undefined {
    const own = foldersOf("self");
    const name = `tiltyard-${randomUUID()}`;
    // Version 2 allows no limited group below one that holds processes, so there it is a sibling.
    const beside = (folder: string) =>
      IS_VERSION_2 && folder !== `${ROOT}/` ? dirname(folder) : folder;
    const group = new Cgroup(
      eachController((controller) => join(beside(own[controller as keyof Folders]), name)),
    );
    const { memory, pids } = group.folders;
    // Opened as existing files, so that a folder which is no control group is found out.
    const set = (folder: string, file: string, value: number) =>
      writeFileSync(join(folder, file), String(value), { flag: "r+" });
    const bytes = memoryMib * 2 ** 20;
    const [limit, swap, swapBytes] = IS_VERSION_2
      ? ["memory.max", "memory.swap.max", 0]
      : ["memory.limit_in_bytes", "memory.memsw.limit_in_bytes", bytes];
    try {
      for (const folder of group.paths) mkdirSync(folder);
      set(memory, limit, bytes);
      if (existsSync(join(memory, swap))) set(memory, swap, swapBytes);
      set(pids, "pids.max", MOST_PROCESSES);
      return group;
    } catch {
      for (const folder of group.paths.filter(existsSync)) rmdirSync(folder);
      return undefined;
    }
  }

  get paths(): string[] {
    return [...new Set(Object.values(this.folders))];
  }

  add(pid: number): void {
    for (const folder of this.paths) writeFileSync(join(folder, "cgroup.procs"), String(pid));
  }

  cpuSeconds(): number {
    const { cpuacct } = this.folders;
    if (IS_VERSION_2) return count(join(cpuacct, "cpu.stat"), "usage_usec") / 1e6;
    return Number(readSystemFile(join(cpuacct, "cpuacct.usage")) ?? 0) / 1e9;
  }

  limitReached(): "memory" | "processes" | undefined {
    const { memory, pids } = this.folders;
    if (count(join(memory, IS_VERSION_2 ? "memory.events" : "memory.oom_control"), "oom_kill") > 0)
      return "memory";
    return count(join(pids, "pids.events"), "max") > 0 ? "processes" : undefined;
  }
}
