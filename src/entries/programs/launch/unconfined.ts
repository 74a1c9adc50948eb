import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { BuiltProgram } from "../../../core/entry.ts";
import type { Log } from "../../log.ts";
import { guard } from "./guard.ts";
import { kill } from "./leftovers.ts";
import { ProcessTree } from "./process-tree.ts";
import { once, type Running, streamsOf } from "./running.ts";

/** Runs a user's own code as they would, but in a copy of its folder. */
export function startUnconfined({ archive, run }: BuiltProgram, log: Log): Running {
  const folder = mkdtempSync(join(tmpdir(), "tiltyard-entry-"));
  execFileSync("tar", ["xf", "-"], { cwd: folder, input: archive });
  const child = spawn(run, { cwd: folder, shell: true, detached: process.platform !== "win32" });
  const clearUp = guard({ group: child.pid, folder });
  const tree = new ProcessTree(child.pid as number);
  const streams = streamsOf(child, log);
  const stop = once(async () => {
    // Those that have left its process group, as far as the watch has seen them.
    if (tree.usage()) for (const pid of tree.pids) kill(pid);
    await clearUp();
    // One that got away may hold the log open for ever.
    setTimeout(() => child.stderr.destroy(), 200).unref();
    await streams.ended;
  });
  child.on("exit", stop);
  return { ...streams, stop, usage: () => tree.usage(), limitReached: async () => undefined };
}
