import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../core/errors.ts";
import { onUserPath } from "./system-errors.ts";

export type Contents = string | Uint8Array;

/** Replaces a file in one step, so that nobody ever sees half of it. Makes its folder if need be. */
export function writeAtomically(path: string, contents: Contents, { fsync = true } = {}): void {
  onUserPath(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, Buffer.from(contents), { fsync });
  });
}

/** Writes a file that must not replace other contents. Writing the same again is no error. */
export function writeNewFile(path: string, contents: Contents): void {
  if (!existsSync(path)) writeAtomically(path, contents, { fsync: false });
  else if (!onUserPath(path, () => readFileSync(path)).equals(Buffer.from(contents))) {
    throw new InputError("this file exists with other contents. Choose another folder.", {
      file: path,
    });
  }
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
