import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { VERDICTS } from "../../core/outcome.ts";
import { jsonLines, parseJson } from "../../files/json.ts";
import { readTextFile } from "../../files/read.ts";
import type { RunPlan } from "../plan.ts";
import type { Played } from "../results.ts";
import { fixtureKey, JOURNAL, SETTINGS } from "./layout.ts";
import { RUN_FORMAT, RUN_VERSION, type RunSettings } from "./settings.ts";

const stored = z.array(z.object({ name: z.string(), hash: z.string() }));

const settingsSchema: z.ZodType<RunSettings> = z.object({
  format: z.literal(RUN_FORMAT),
  version: z.literal(RUN_VERSION, "this run was written by a newer Tiltyard; upgrade to open it"),
  tiltyard: z.string(),
  contest: z.string(),
  seed: z.string(),
  trials: z.int().positive(),
  options: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  sharedWorld: z.boolean(),
  entries: stored,
  instances: stored,
});

const lineSchema = z.object({
  division: z.string(),
  instance: z.string(),
  entry: z.string().optional(),
  outcomes: z.array(
    z.object({
      score: z.number(),
      verdict: z.enum(VERDICTS),
      reason: z.string().optional(),
      exchange: z
        .object({ step: z.int(), message: z.string(), reply: z.string().optional() })
        .optional(),
      log: z.string().optional(),
      metrics: z.record(z.string(), z.number()).optional(),
      detail: z.unknown().optional(),
    }),
  ),
});

export function readSettings(folder: string): RunSettings {
  const { path, text } = readTextFile(join(folder, SETTINGS));
  return parseJson(text, settingsSchema, { file: path });
}

export function journalLines(folder: string) {
  return jsonLines(join(folder, JOURNAL), lineSchema);
}

/** The outcomes so far, and where the last whole line ends. */
export function readJournal(folder: string, plan: RunPlan): { played: Played; bytes: number } {
  const fixtures = new Map(
    plan.fixtures.map((fixture) => [JSON.stringify(fixtureKey(plan, fixture)), fixture]),
  );
  const played: Played = new Map();
  let bytes = 0;
  for (const { outcomes, place, end, ...key } of journalLines(folder)) {
    const fixture = fixtures.get(JSON.stringify(key));
    if (fixture?.entries.length !== outcomes.length || played.has(fixture)) {
      const cause = fixture && played.has(fixture) ? "repeats" : "is not";
      throw new InputError(`this line ${cause} a job of the run. Delete it to go on.`, place);
    }
    played.set(fixture, outcomes);
    bytes = end;
  }
  return { played, bytes };
}
