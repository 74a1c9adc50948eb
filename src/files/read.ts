import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { TextFile } from "../core/contest.ts";
import { InputError } from "../core/errors.ts";
import { onUserPath } from "./system-errors.ts";

const MOST_MEBIBYTES = 256;

export function readBytes(path: string): Buffer {
  if (statOf(path).size > MOST_MEBIBYTES * 2 ** 20) {
    throw new InputError(`the file is larger than the limit of ${MOST_MEBIBYTES} MiB.`, {
      file: path,
    });
  }
  return onUserPath(path, () => readFileSync(path));
}

/** Reads UTF-8, or UTF-16 with a byte order mark, and gives every line a `\n` end. */
export function decodeText(path: string, bytes: Uint8Array): TextFile {
  return { path, text: legacyHookDecode(bytes, "utf-8").replace(/\r\n?/g, "\n") };
}

export function readTextFile(path: string): TextFile {
  return decodeText(path, readBytes(path));
}

export function statOf(path: string): Stats {
  return onUserPath(path, () => statSync(path));
}

/** What systems, editors and interpreters leave behind. */
export function isLitter(name: string): boolean {
  return /^(\.|~\$|__MACOSX$|__pycache__$)/.test(name);
}

/** The paths in a folder, sorted by name, without litter. */
export function listFolder(folder: string): string[] {
  return onUserPath(folder, () => readdirSync(folder))
    .filter((name) => !isLitter(name))
    .sort()
    .map((name) => join(folder, name));
}

export function hasEnding(path: string, ending: string): boolean {
  return path.toLowerCase().endsWith(ending);
}
