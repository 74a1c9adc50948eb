import { execFile } from "node:child_process";
import { rm, rmdir } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";

/** What a program leaves behind, as data, so that another process can clear it if we are killed. */
export interface Leftovers {
  /** The leader of a process group. */
  readonly group?: number;
  readonly command?: readonly string[];
  readonly folder?: string;
  readonly cgroups?: readonly string[];
}

export function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

function run([program, ...words]: readonly string[]): Promise<unknown> {
  return new Promise((resolve) => execFile(program, words, resolve));
}

/** A group stays busy for a moment after its last process is killed. */
async function removeCgroup(path: string): Promise<void> {
  for (let pause = 1; pause < 5000; pause *= 2) {
    const error: NodeJS.ErrnoException | undefined = await rmdir(path).catch((thrown) => thrown);
    if (error?.code !== "EBUSY") return;
    await setTimeout(pause);
  }
}

export async function clear({ group, command, folder, cgroups = [] }: Leftovers): Promise<void> {
  if (group && process.platform === "win32")
    await run(["taskkill", "/t", "/f", "/pid", String(group)]);
  else if (group) kill(-group);
  if (command) await run(command);
  if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
  for (const path of cgroups) await removeCgroup(path);
}
