import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { InputError } from "../core/errors.ts";
import { onUserPath } from "./system-errors.ts";

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/**
 * Keeps a second process out of a folder, and returns the release. The file names its process, so
 * that after a kill the work resumes at once, with no wait for a lock to go stale.
 */
export function lock(path: string): () => void {
  onUserPath(path, () => {
    if (existsSync(path)) {
      const holder = Number(readFileSync(path, "utf8"));
      if (isRunning(holder)) {
        const remedy = "Wait for it, or delete this file if that process is not Tiltyard.";
        throw new InputError(`process ${holder} is using this folder. ${remedy}`, { file: path });
      }
      rmSync(path);
    }
    writeFileSync(path, String(process.pid), { flag: "wx" });
  });
  return () => rmSync(path, { force: true });
}
