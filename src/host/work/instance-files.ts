import { basename } from "node:path";
import type { Contest } from "../../core/contest.ts";
import { hasEnding, listFolder } from "../../files/read.ts";
import { formatOf } from "../../judge/instances.ts";

/** A folder's instances, listed and not read, because a faulty one may not be readable. */
export function instanceFiles(contest: Contest, folder: string): { name: string; path: string }[] {
  const [{ ending }] = formatOf(contest).files;
  return listFolder(folder)
    .filter((path) => hasEnding(path, ending))
    .map((path) => ({ name: basename(path).slice(0, -ending.length), path }));
}
