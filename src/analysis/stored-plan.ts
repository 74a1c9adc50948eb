// The plan of a stored run, rebuilt from the folder's own copies.
import { isDeepStrictEqual } from "node:util";
import type { Contest } from "../core/contest.ts";
import { InputError } from "../core/errors.ts";
import { contestOptions } from "../core/options.ts";
import { hashOf } from "../files/hash.ts";
import { formatOf, instanceHash, type NamedInstance } from "../judge/instances.ts";
import { layOut, type RunPlan } from "../judge/plan.ts";
import { type Played, type RunResult, resultsOf } from "../judge/results.ts";
import { ENTRIES, RESULTS, SCORES, SETTINGS } from "../judge/run-folder/layout.ts";
import { scoresHeader, scoresRows } from "../judge/run-folder/scores-csv.ts";
import type { StoredRun } from "./stored-run.ts";

export interface Problem {
  readonly kind: "entry" | "instance" | "score" | "summary";
  readonly message: string;
}

function alteredEntries(run: StoredRun): Problem[] {
  const copies = run.entries();
  const [listed, found] = [
    run.settings.entries,
    copies.map(({ name, program }) => ({ name, hash: hashOf(program) })),
  ].map((entries) => new Map(entries.map(({ name, hash }) => [name, hash])));
  return [...new Set([...listed.keys(), ...found.keys()])]
    .filter((name) => listed.get(name) !== found.get(name))
    .map((name) => ({
      kind: "entry",
      message: `the entry ${name} in ${ENTRIES} is not the one that ${SETTINGS} lists`,
    }));
}

/** The plan, unless a copy of an entry or an instance differs from its hash. */
export function storedPlan(
  run: StoredRun,
  contest: Contest,
  address: string,
): RunPlan | readonly Problem[] {
  const { seed, trials, instances } = run.settings;
  const options = contestOptions(contest, run.settings.options);
  const problems = alteredEntries(run);
  const given = instances.flatMap(({ name, hash }): NamedInstance | [] => {
    try {
      const files = run.instanceFiles(contest, name);
      const texts = files.map((file) => file?.text);
      if (instanceHash({ name, texts }) === hash) {
        return { name, texts, source: { data: formatOf(contest).read(files, options) } };
      }
      const message = `the instance ${name} is not the one that ${SETTINGS} lists`;
      problems.push({ kind: "instance", message });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push({ kind: "instance", message: error.message });
    }
    return [];
  });
  if (problems.length > 0) return problems;
  const entries = run.entries();
  return layOut({ contest, address, seed, options, trials, entries, given }, () => {});
}

/** As JSON keeps it, but for how a failed entry was typed, which a resumed run may do differently. */
function comparable(result: RunResult): RunResult {
  return JSON.parse(
    JSON.stringify(result, (key, value) =>
      key === "failure" && value ? { ...value, source: undefined } : value,
    ),
  );
}

/** Whether the results and the table of scores are what the journal adds up to. */
export function alteredSummaries(run: StoredRun, plan: RunPlan, played: Played): Problem[] {
  const problems: string[] = [];
  const both = [run.result, resultsOf(plan, played)].map(comparable);
  if (!isDeepStrictEqual(both[0], both[1])) {
    const [stored, wanted] = both.map(({ results, divisions }) => [
      ...results,
      ...divisions.flatMap((division) => division.results),
    ]);
    const first = wanted.find((result, i) => !isDeepStrictEqual(result, stored[i]));
    problems.push(
      `${RESULTS} does not follow from the outcomes${first ? `: see ${first.entry}` : ""}`,
    );
  }
  const rows = plan.fixtures.map((fixture) => [fixture, played.get(fixture) ?? []] as const);
  const wanted = (scoresHeader(plan) + scoresRows(plan, rows)).split(/\r\n?|\n/);
  const stored = run.read(SCORES)?.text.split("\n") ?? [];
  const line = (wanted.length > stored.length ? wanted : stored).findIndex(
    (_, i) => (stored[i] ?? "") !== (wanted[i] ?? ""),
  );
  if (line >= 0) problems.push(`${SCORES}:${line + 1} does not follow from the outcomes`);
  return problems.map((message) => ({ kind: "summary", message }));
}
