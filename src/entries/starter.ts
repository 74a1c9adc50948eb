import { join } from "node:path";
import type { Contest } from "../core/contest.ts";
import { InputError, unknownName } from "../core/errors.ts";
import { writeNewFile } from "../files/write.ts";

/** Writes a first entry, which scores as it stands, and returns the paths of its files. */
export function writeStarter(contest: Contest, language: string, folder: string): string[] {
  if (!contest.c)
    throw new InputError(`an entry for ${contest.id} is not a program, so it has no starter.`);
  if (language.toLowerCase() !== "c") throw unknownName("language", language, ["c"]);
  const path = join(folder, "entry.c");
  writeNewFile(path, contest.c.starter);
  return [path];
}
