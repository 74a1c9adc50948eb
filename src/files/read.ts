import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { TextFile } from "../core/contest.ts";
import { InputError } from "../core/errors.ts";
import { onUserPath } from "./system-errors.ts";

const MOST_MEBIBYTES = 256;

/** Reads UTF-8, or UTF-16 with a byte order mark, and gives every line a `\n` end. */
export function readTextFile(path: string): TextFile {
  const stats = statOf(path);
  if (stats.size > MOST_MEBIBYTES * 2 ** 20) {
    throw new InputError(`the file is larger than the limit of ${MOST_MEBIBYTES} MiB.`, {
      file: path,
    });
  }
  const bytes = onUserPath(path, () => readFileSync(path));
  return { path, text: legacyHookDecode(bytes, "utf-8").replace(/\r\n?/g, "\n") };
}

export function statOf(path: string): Stats {
  return onUserPath(path, () => statSync(path));
}

/** The paths in a folder, sorted by name, without what systems and editors leave behind. */
export function listFolder(folder: string): string[] {
  return onUserPath(folder, () => readdirSync(folder))
    .filter((name) => !/^(\.|~\$|__MACOSX$)/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

export function hasEnding(path: string, ending: string): boolean {
  return path.toLowerCase().endsWith(ending);
}
