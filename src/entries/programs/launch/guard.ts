import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { packagePath } from "../../../files/package.ts";
import { clear, type Leftovers } from "./leftovers.ts";

const guarded = new Set<Leftovers>();
let reaper: Socket | undefined;

function tellReaper(): void {
  if (!reaper) {
    // Detached, so that the Ctrl-C which ends the worker does not end it too.
    const child = spawn(process.execPath, [packagePath("dist/reaper.js")], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    child.unref();
    reaper = (child.stdin as Socket).on("error", () => {}).unref();
  }
  reaper.write(`${JSON.stringify([...guarded])}\n`);
}

/** Sees that leftovers are cleared even if this process is killed. The result clears them now. */
export function guard(leftovers: Leftovers): () => Promise<void> {
  guarded.add(leftovers);
  tellReaper();
  return async () => {
    await clear(leftovers);
    guarded.delete(leftovers);
    tellReaper();
  };
}
