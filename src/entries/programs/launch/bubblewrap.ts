import { spawn } from "node:child_process";
import { once as event } from "node:events";
import { closeSync, openSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import type { BuiltProgram } from "../../../core/entry.ts";
import type { ProgramLimits } from "../../../core/protocol.ts";
import type { Log } from "../../log.ts";
import { cpuBackstop, DISK_MIB, MOST_OPEN_FILES, MOST_PROCESSES } from "../limits.ts";
import { Cgroup } from "./cgroup.ts";
import { guard } from "./guard.ts";
import { kill } from "./leftovers.ts";
import { noSandbox } from "./no-sandbox.ts";
import { ProcessTree } from "./process-tree.ts";
import { once, type Running, streamsOf } from "./running.ts";
import { isSystemFile, NODE_PATH, sandboxView } from "./sandbox-view.ts";

/** File descriptors of bubblewrap, after the three standard ones. */
const [ARCHIVE, INFO, GO_AHEAD, STARTED, NODE] = [3, 4, 5, 6, 7];
/** The kernel exempts root from the limit on processes, so root runs sandboxes as nobody. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
/** Runtimes reserve far more than they touch, so this only catches what outruns the watch. */
const RESERVE_MIB = 3072;

function nodeMount(): string[] {
  if (isSystemFile(process.execPath)) return ["--symlink", process.execPath, NODE_PATH];
  // Nobody may not be let into root's home, so it gets a copy.
  return NOBODY
    ? ["--perms", "0755", "--ro-bind-data", `${NODE}`, NODE_PATH]
    : ["--ro-bind", process.execPath, NODE_PATH];
}

function limitCommand(limits: ProgramLimits, hasCgroup: boolean): string[] {
  const cpu = cpuBackstop(limits);
  return [
    "prlimit",
    `--cpu=${cpu}:${cpu + 1}`,
    `--nofile=${MOST_OPEN_FILES}`,
    `--fsize=${DISK_MIB * 2 ** 20}`,
    "--core=0",
    ...(hasCgroup
      ? []
      : [
          `--nproc=${MOST_PROCESSES}`,
          `--data=${(limits["memory-limit"] + RESERVE_MIB) * 2 ** 20}`,
        ]),
  ];
}

export async function startInSandbox(
  { archive, run }: BuiltProgram,
  limits: ProgramLimits,
  log: Log,
): Promise<Running> {
  if (process.platform !== "linux") throw noSandbox("this is not Linux");
  const cgroup = Cgroup.create(limits["memory-limit"]);
  const clearUp = cgroup && guard({ cgroups: cgroup.paths });
  const unpackAndRun = `tar xf - <&${ARCHIVE} && exec ${ARCHIVE}<&- && echo >&${STARTED} && exec sh -c "$0" ${STARTED}>&-`;
  const mount = nodeMount();
  const node = mount.includes("--ro-bind-data") ? [openSync(process.execPath, "r")] : [];
  const child = spawn(
    "bwrap",
    [
      ...sandboxView(mount),
      "--info-fd",
      `${INFO}`,
      "--block-fd",
      `${GO_AHEAD}`,
      ...limitCommand(limits, cgroup !== undefined),
      "sh",
      "-c",
      unpackAndRun,
      run,
    ],
    // The sandbox's first process shows its environment and arguments to the entry.
    {
      ...NOBODY,
      cwd: "/",
      env: { PATH: process.env.PATH },
      stdio: [...Array<"pipe">(NODE).fill("pipe"), ...node],
    },
  );
  for (const descriptor of node) closeSync(descriptor);
  const pipes: unknown[] = child.stdio;
  const streams = streamsOf(child, log);
  const settled = streams.ended.catch((error: Error) => log.write(Buffer.from(error.message)));
  const firstProcess = Number(
    /"child-pid": (\d+)/.exec(await text(pipes[INFO] as Readable).catch(() => ""))?.[1],
  );
  const stop = once(async () => {
    // The kernel ends every process of a namespace with its first, and bubblewrap waits for that.
    if (firstProcess && child.exitCode === null && child.signalCode === null) kill(firstProcess);
    await settled;
    for (const pipe of child.stdio) pipe?.destroy();
    await clearUp?.();
  });
  try {
    if (!firstProcess) throw new Error("it did not start");
    cgroup?.add(firstProcess);
    const started = Promise.race([event(pipes[STARTED] as Readable, "data"), settled]);
    (pipes[GO_AHEAD] as Writable).end("go");
    (pipes[ARCHIVE] as Writable).end(archive);
    // Up to here a failure is the machine's, unless the entry's files alone fill its memory.
    if (!Array.isArray(await started) && !cgroup?.limitReached())
      throw new Error("it did not start");
  } catch (error) {
    await stop();
    throw noSandbox(log.text().trim() || (error as Error).message);
  }
  const tree = new ProcessTree(firstProcess);
  return {
    ...streams,
    stop,
    limitReached: async () => cgroup?.limitReached(),
    usage() {
      const usage = tree.usage();
      if (!usage || !cgroup) return usage;
      const isOverMemory = cgroup.limitReached() === "memory";
      return {
        ...usage,
        cpuSeconds: cgroup.cpuSeconds(),
        memoryBytes: isOverMemory ? Infinity : 0,
      };
    },
  };
}
