import { existsSync } from "node:fs";
import { InputError } from "../../core/errors.ts";
import { type Contents, writeAtomically } from "../../files/write.ts";
import { tell } from "./terminal.ts";

/** Writes a file that the user named, and replaces one only if they say so. */
export async function writeOutput(
  path: string,
  force: boolean | undefined,
  make: () => Promise<Contents>,
): Promise<void> {
  if (existsSync(path) && !force) {
    throw new InputError("this file exists. Add --force to replace it.", { file: path });
  }
  writeAtomically(path, await make(), { fsync: false });
  tell(`Wrote ${path}.`);
}
