import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { MANIFEST } from "../../files/package.ts";
import { logPath } from "../../judge/run-folder/layout.ts";
import type { Logs, Practice } from "../api-types.ts";
import type { RunOrder } from "../work/runs.ts";
import { entrantAt } from "./entrants.ts";
import { uploadOf } from "./finals.ts";
import type { Submission } from "./submissions.ts";
import type { Yard } from "./yard.ts";

/** Public, so that entrants can play the very same matches on their own machines. */
export const PRACTICE_SEED = "practice";

/** A submission's practice, and its run folder's path among the contest's data. */
export interface StoredPractice extends Practice {
  readonly folder: string;
}

/** A run resumes only under the settings and the version that began it, so both name its folder. */
export function practiceFolder(yard: Yard, { receipt }: Submission): string {
  return `practice/${yard.fact("practiceEdition")}-${MANIFEST.version}/${receipt}`;
}

export function practiceOrder(yard: Yard, submission: Submission): RunOrder {
  return {
    contest: yard.address,
    seed: PRACTICE_SEED,
    options: yard.settings.options,
    trials: yard.settings["practice-trials"],
    instances: "",
    dropped: [],
    entries: [{ name: entrantAt(yard, submission.entrant).name, ...uploadOf(yard, submission) }],
    out: yard.path(practiceFolder(yard, submission)),
  };
}

export function practiceOf({ practice }: Pick<Submission, "practice">): StoredPractice | null {
  return JSON.parse(practice ?? "null");
}

export async function practiceLogs(yard: Yard, submission: Submission): Promise<Logs> {
  const practice = practiceOf(submission);
  if (!practice) return {};
  const { name: entry } = entrantAt(yard, submission.entrant);
  const logs = [undefined, ...practice.instances.map(({ name }) => name)].map(async (instance) => {
    const path = join(yard.path(practice.folder), logPath(entry, instance));
    // An entry that printed nothing has no log.
    return [instance ?? "build", await readFile(path, "utf8").catch(() => "")];
  });
  return Object.fromEntries((await Promise.all(logs)).filter(([, text]) => text));
}
