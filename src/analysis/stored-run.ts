// A finished run, read from its folder. Nothing here needs the contest's own code.
import { existsSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { z } from "zod";
import type { Contest, TextFile } from "../core/contest.ts";
import type { Entry, Program } from "../core/entry.ts";
import { InputError } from "../core/errors.ts";
import { type Outcome, VERDICTS } from "../core/outcome.ts";
import { jsonLines, parseJson } from "../files/json.ts";
import { readTextFile, statOf } from "../files/read.ts";
import { findContest, loadContest } from "../judge/contests.ts";
import { formatOf } from "../judge/instances.ts";
import type { RunResult } from "../judge/results.ts";
import { ENTRIES, instancePath, JOURNAL, RESULTS, SETTINGS } from "../judge/run-folder/layout.ts";
import { journalLines, readSettings } from "../judge/run-folder/read.ts";
import type { RunSettings } from "../judge/run-folder/settings.ts";

const results = z.array(
  z.looseObject({
    rank: z.int(),
    entry: z.string(),
    score: z.number(),
    interval: z.tuple([z.number(), z.number()]).nullable(),
    scores: z.array(z.number()),
    verdicts: z.array(z.enum(VERDICTS)),
    remarks: z.array(z.string()).optional(),
  }),
);

const resultSchema: z.ZodType<RunResult> = z.object({
  contest: z.string(),
  seed: z.string(),
  options: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  instances: z.array(z.string()).min(1),
  practice: z.boolean(),
  results: results.min(1),
  divisions: z.array(z.object({ name: z.string(), practice: z.boolean(), results })),
});

// A program is passed through untouched, because its hash depends on the order of its keys.
const program = z.custom<Program>((value) => typeof (value as Program | null)?.kind === "string");
const entrySchema = z.object({ name: z.string(), program });

/** The path of a file in a folder, if it exists. A folder from a stranger may hold links. */
export function pathInside(folder: string, name: string): string | undefined {
  const path = join(folder, name);
  if (!existsSync(path)) return undefined;
  if (realpathSync(path).startsWith(realpathSync(folder) + sep)) return path;
  throw new InputError("this links to a file outside the run, which is not read.", { file: path });
}

export class StoredRun {
  readonly path: string;
  readonly settings: RunSettings;
  readonly result: RunResult;
  /** By division and entry. Read when first needed, because the board does without it. */
  private journal: Map<string, Map<string, Outcome[]>> | undefined;

  constructor(path: string) {
    this.path = path;
    if (!statOf(path).isDirectory() || !pathInside(path, SETTINGS)) {
      const remedy = "Give a folder that `tiltyard judge --out` wrote.";
      throw new InputError(`there is no run here. ${remedy}`, { file: path });
    }
    this.settings = readSettings(path);
    if (!pathInside(path, RESULTS)) {
      const remedy = "The command that began it will resume it.";
      throw new InputError(`this run is not finished. ${remedy}`, { file: path });
    }
    this.result = this.readJson(RESULTS, resultSchema);
  }

  read(name: string): TextFile | undefined {
    const path = pathInside(this.path, name);
    return path === undefined ? undefined : readTextFile(path);
  }

  entries(): Entry[] {
    const lines = jsonLines(this.pathOf(ENTRIES), entrySchema);
    return Array.from(lines, ({ name, program }) => ({ name, program }));
  }

  /** The entries of a division, in the order in which they play. */
  field(division: string): string[] {
    const { results } = this.result.divisions.find(({ name }) => name === division) ?? this.result;
    const members = new Set(results.map(({ entry }) => entry));
    return this.settings.entries.map(({ name }) => name).filter((name) => members.has(name));
  }

  /** An entry's outcome on each of the run's instances. */
  outcomes(division: string, entry: string): readonly Outcome[] {
    this.journal ??= this.readJournal();
    return this.journal.get(division)?.get(entry) ?? [];
  }

  /** The files of a given instance, in the order of the contest's format. */
  instanceFiles(contest: Contest, name: string): (TextFile | undefined)[] {
    return formatOf(contest).files.map(({ ending, optional }) =>
      optional ? this.read(instancePath(name, ending)) : this.need(instancePath(name, ending)),
    );
  }

  /**
   * The run's contest, or `undefined` for a user's own whose module is neither registered nor
   * given. The folder never names the module, because opening a run must not run a stranger's code.
   */
  async contest(module?: string): Promise<Contest | undefined> {
    const id = this.settings.contest;
    if (module === undefined) return findContest(id);
    const contest = await loadContest(module);
    if (contest.id === id) return contest;
    throw new InputError(`this run is of ${id}, not of ${contest.id}.`, { file: this.path });
  }

  private readJournal(): Map<string, Map<string, Outcome[]>> {
    const journal = new Map(
      ["all", ...this.result.divisions.map(({ name }) => name)].map((division) => [
        division,
        new Map(this.field(division).map((entry) => [entry, [] as Outcome[]])),
      ]),
    );
    const rounds = new Map(this.result.instances.map((name, round) => [name, round]));
    const lines = pathInside(this.path, JOURNAL) ? journalLines(this.path) : [];
    for (const { division, instance, entry, outcomes, place } of lines) {
      const field = journal.get(division);
      const round = rounds.get(instance);
      const lists = entry === undefined ? [...(field?.values() ?? [])] : [field?.get(entry) ?? []];
      if (round === undefined || lists.length !== outcomes.length) {
        throw new InputError("this line is not a job of the run.", place);
      }
      for (const [i, list] of lists.entries()) list[round] = outcomes[i];
    }
    return journal;
  }

  private need(name: string): TextFile {
    return readTextFile(this.pathOf(name));
  }

  private pathOf(name: string): string {
    const path = pathInside(this.path, name);
    if (path) return path;
    throw new InputError("this file of the run is missing.", { file: join(this.path, name) });
  }

  private readJson<Value>(name: string, schema: z.ZodType<Value>): Value {
    const { path, text } = this.need(name);
    return parseJson(text, schema, { file: path });
  }
}
