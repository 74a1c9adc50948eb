// Turns a study file into runs, and checks them all before any is played.
import { existsSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join } from "node:path";
import type { Notify } from "../core/contest.ts";
import { InputError, plural, unknownName } from "../core/errors.ts";
import type { EntrySource } from "../entries/load.ts";
import { hashOf } from "../files/hash.ts";
import { planRun, type RunRequest } from "../judge/plan.ts";
import { settingsOf } from "../judge/run-folder/settings.ts";
import { type GivenEntry, type GivenExperiment, type Grid, readStudyFile } from "./file.ts";

export interface PlannedRun {
  readonly request: RunRequest;
  /** Named by a hash of all that decides its scores, so an edited study plays only what changed. */
  readonly folder: string;
  readonly matches: number;
}

/** One contest under one choice of options: all its entries get the same budget and instances. */
export interface Cell {
  readonly contest: string;
  /** The options that vary in the experiment. */
  readonly setting: string;
  readonly entries: readonly string[];
  /** One a seed. */
  readonly runs: readonly PlannedRun[];
}

export interface Experiment {
  readonly name: string;
  readonly cells: readonly Cell[];
  readonly measures: readonly string[];
  /** For a measure, a figure for each entry of each cell, in order. */
  readonly references: Readonly<Record<string, readonly (number | undefined)[]>>;
}

export interface StudyPlan {
  readonly title: string;
  readonly experiments: readonly Experiment[];
}

const MOST_COMBINATIONS = 10_000;
const BUILTIN = "builtin:";

function checkCount(count: number, noun: string): void {
  if (count <= MOST_COMBINATIONS) return;
  const most = MOST_COMBINATIONS.toLocaleString("en-US");
  throw new InputError(`this makes ${plural(count, noun)}, and the limit is ${most}.`);
}

/** Every choice of one value a key, labelled by the keys that have several. */
function combinations(grid: Grid = {}): { pairs: string[][]; label: string }[] {
  const keys = Object.keys(grid);
  checkCount(
    keys.reduce((count, key) => count * grid[key].length, 1),
    "combination",
  );
  return keys
    .reduce<string[][][]>(
      (partial, key) =>
        partial.flatMap((pairs) => grid[key].map((value) => [...pairs, [key, value]])),
      [[]],
    )
    .map((pairs) => {
      const varying = pairs.filter(([key]) => grid[key].length > 1);
      return { pairs, label: varying.map((pair) => pair.join("=")).join(" ") };
    });
}

/** A path is relative to the study file. An id or a gene that names no file there is left alone. */
function locate(folder: string, given: string): string {
  if (isAbsolute(given) || /^[a-z]{2,}:/.test(given)) return given;
  const path = join(folder, given);
  return existsSync(path) || /[./\\]/.test(given) ? path : given;
}

function sourcesOf({ entry, name, parameters }: GivenEntry, folder: string): EntrySource[] {
  if (!entry.startsWith(BUILTIN)) {
    if (parameters) throw new InputError(`${entry} is not built in, so it has no parameters.`);
    return [name ? { name, entry: locate(folder, entry) } : locate(folder, entry)];
  }
  return combinations(parameters).map(({ pairs, label }) => {
    const words = [entry, ...pairs.map((pair) => pair.join("="))];
    const shown = name ? `${name} ${label}`.trim() : words.join(" ").slice(BUILTIN.length);
    return { name: shown, entry: words.join() };
  });
}

async function planCell(requests: RunRequest[], measures: readonly string[], notify: Notify) {
  const runs: PlannedRun[] = [];
  let [contest, names] = ["", [""]];
  for (const request of requests) {
    const plan = await planRun(request, notify);
    const known = ["score", ...(plan.contest.metrics ?? []).map(({ name }) => name)];
    const unknown = measures.find((measure) => !known.includes(measure));
    if (unknown) throw unknownName(`${plan.contest.id} measure`, unknown, known);
    [contest, names] = [plan.contest.id, plan.entries.map(({ name }) => name)];
    const hash = hashOf(settingsOf(plan)).slice(0, 12);
    const folder = join("runs", `${contest.replace(/[^\w-]/g, "_").slice(0, 60)}-${hash}`);
    runs.push({ request, folder, matches: plan.fixtures.length });
  }
  // The judge orders entries by name, and a table follows the file where it names them.
  const listed = requests[0].entries.flatMap((one) =>
    one instanceof Object && "name" in one ? one.name : [],
  );
  const twice = listed.find((name, i) => listed.indexOf(name) < i);
  if (twice) throw new InputError(`two entries are called ${twice}. Give each its own name.`);
  const entries = [...new Set([...listed.filter((name) => names.includes(name)), ...names])];
  return { contest, entries, runs };
}

async function planExperiment(given: GivenExperiment, folder: string, notify: Notify) {
  const { name, contests, entries, trials, seeds = ["1"], references = {} } = given;
  if (!contests || !entries)
    throw new InputError(`${contests ? "entries" : "contests"} is missing.`);
  const measures = [...new Set([...Object.keys(references), ...(given.measures ?? ["score"])])];
  const sources = entries.flatMap((entry) => sourcesOf(entry, folder));
  const instances = given.instances?.map((path) => locate(folder, path));
  const settings = combinations(given.options);
  checkCount(contests.length * settings.length * seeds.length, "run");
  const cells: Cell[] = [];
  for (const contest of contests.map((id) => (extname(id) ? locate(folder, id) : id))) {
    for (const { pairs, label } of settings) {
      const request = {
        contest,
        entries: sources,
        instances,
        trials,
        options: Object.fromEntries(pairs),
      };
      const requests = seeds.map((seed) => ({ ...request, seed }));
      cells.push({ setting: label, ...(await planCell(requests, measures, notify)) });
    }
  }
  const rows = cells.reduce((count, cell) => count + cell.entries.length, 0);
  for (const [measure, { length }] of Object.entries(references)) {
    if (length === rows) continue;
    const counts = `${plural(length, "reference")} for ${plural(rows, "row")}`;
    throw new InputError(`${measure} has ${counts}. Give one for each contest, setting and entry.`);
  }
  return { name, cells, measures, references };
}

export async function planStudy(file: string, notify: Notify): Promise<StudyPlan> {
  const { study, placeOf } = readStudyFile(file);
  const { title = basename(file, extname(file)), experiments: own, ...shared } = study;
  const experiments: Experiment[] = [];
  for (const [i, experiment] of (own ?? [{ name: title }]).entries()) {
    const options = { ...shared.options, ...experiment.options };
    try {
      if (experiments.some(({ name }) => name === experiment.name)) {
        throw new InputError(`two experiments are called ${experiment.name}.`);
      }
      experiments.push(
        await planExperiment({ ...shared, ...experiment, options }, dirname(file), notify),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.message, own ? placeOf(["experiments", i]) : { file });
    }
  }
  return { title, experiments };
}
