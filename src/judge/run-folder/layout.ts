import { join } from "node:path";
import { hashOf } from "../../files/hash.ts";
import type { Fixture, RunPlan } from "../plan.ts";

export const SETTINGS = "run.json";
export const ENTRIES = "entries.jsonl";
export const JOURNAL = "outcomes.jsonl";
export const SCORES = "scores.csv";
export const RESULTS = "results.json";
export const LOCK = "run.lock";

/** A user's name for something as a file name that is safe and distinct on every system. */
export function fileName(name: string): string {
  const isPlain =
    /^[a-z0-9][a-z0-9_-]{0,59}$/.test(name) && !/^(con|prn|aux|nul|com\d|lpt\d)$/.test(name);
  return isPlain
    ? name
    : `${name.replace(/[^\w-]/g, "_").slice(0, 60)}~${hashOf(name).slice(0, 8)}`;
}

/** `instance` is left out for the compiler's messages. */
export function logPath(entry: string, instance?: string): string {
  return join(
    "logs",
    fileName(entry),
    instance === undefined ? "build.txt" : `${fileName(instance)}.log`,
  );
}

export function instancePath(name: string, ending: string): string {
  return join("instances", fileName(name) + ending);
}

/** How the journal names a job. It names no entry where a whole division plays together. */
export function fixtureKey({ contest }: RunPlan, { division, round, entries }: Fixture) {
  return {
    division: division.name,
    instance: round.name,
    ...(!contest.divisions && { entry: entries[0].name }),
  };
}
