import type { StoredRun } from "../analysis/stored-run.ts";
import type { Contest } from "../core/contest.ts";
import { curveRowsIn, curvesOf } from "../core/drawing/curves.ts";
import { recordedEntry } from "../core/drawing/replay.ts";
import { InputError, unknownName } from "../core/errors.ts";
import { describeTieRule } from "../core/ranking.ts";
import { mean } from "../core/statistics.ts";
import { generatedInstance } from "../judge/instances.ts";
import type { DivisionResult, EntryResult } from "../judge/results.ts";
import { logPath } from "../judge/run-folder/layout.ts";
import { streamSeed } from "../judge/seeds.ts";
import type { Board, ResourceKey, Resources, Source } from "./data.ts";

/** The run's divisions with only the named entries, or with all of them. */
function divisionsOf({ result, path }: StoredRun, only?: readonly string[]): DivisionResult[] {
  const divisions = [{ ...result, name: "all" }, ...result.divisions];
  if (!only) return divisions;
  const names = result.results.map(({ entry }) => entry);
  const unknown = only.find((name) => !names.includes(name));
  if (unknown !== undefined) throw unknownName("entry", unknown, names, { file: path });
  if (only.length === 0) throw new InputError("name at least one entry to show.");
  return divisions
    .map((all) => ({ ...all, results: all.results.filter(({ entry }) => only.includes(entry)) }))
    .filter(({ results }) => results.length > 0);
}

function boardOf({ name, practice, results }: DivisionResult): Board {
  const rows = results.map(({ rank, entry, score, interval, verdicts }) => {
    const faults = verdicts.filter((verdict) => verdict !== "ok").length;
    return { rank, entry, score, interval, faults };
  });
  return { name, practice, rows };
}

function metricsOf({ rank: _rank, score: _score, ...rest }: EntryResult): Record<string, number> {
  return Object.fromEntries(
    Object.entries(rest).filter((pair): pair is [string, number] => typeof pair[1] === "number"),
  );
}

/**
 * With `only`, nothing of any other entry is reachable, and nor is the run's seed.
 * Without the contest's code there are no replays, but everything else.
 */
export function runSource(run: StoredRun, contest?: Contest, only?: readonly string[]): Source {
  const { settings, result } = run;
  const divisions = divisionsOf(run, only);
  const rounds = result.instances;
  const nameAt = (board: number, row: number) => divisions[board].results[row].entry;
  const outcomesAt = (board: number, row: number) =>
    run.outcomes(divisions[board].name, nameAt(board, row));
  const entries = new Map(run.entries().map((entry) => [entry.name, recordedEntry(entry)]));

  const resources: Resources = {
    front: () => ({
      kind: "run",
      contest: result.contest,
      noun: contest?.instances?.noun ?? "trial",
      seed: only ? undefined : result.seed,
      options: result.options,
      instances: rounds,
      boards: divisions.map(boardOf),
      tieRule: contest ? describeTieRule(contest.metrics) : "",
    }),
    entry(board, row) {
      const own = divisions[board].results[row];
      const { scores, verdicts, remarks = [] } = own;
      const buildLog = run.read(logPath(own.entry))?.text;
      return { scores, verdicts, metrics: metricsOf(own), remarks, buildLog };
    },
    curves: (board, row) => curvesOf(outcomesAt(board, row).map((o) => curveRowsIn(o.detail))),
    means: (board) =>
      rounds.map((_, round) => mean(divisions[board].results.map(({ scores }) => scores[round]))),
    match(board, row, round) {
      const { reason, exchange, metrics, detail } = outcomesAt(board, row)[round] ?? {};
      const log = run.read(logPath(nameAt(board, row), rounds[round]))?.text;
      const rest = { reason, exchange, metrics, detail, log };
      return Object.values(rest).some((value) => value !== undefined) ? rest : null;
    },
    field(board) {
      if (!settings.sharedWorld) return null;
      const names = run.field(divisions[board].name);
      if (names.length > divisions[board].results.length) return "withheld";
      return names.map((name) => entries.get(name) ?? { name });
    },
    player: (board, row) => entries.get(nameAt(board, row)) ?? { name: nameAt(board, row) },
    round(round) {
      const worldSeed = streamSeed(settings.seed, "world", rounds[round]);
      if (settings.instances.length > 0) {
        return { worldSeed, given: Math.floor(round / settings.trials) };
      }
      const source = contest && generatedInstance(contest, settings.seed, round).source;
      return source && "seed" in source ? { worldSeed, generated: source } : { worldSeed };
    },
    instance(given) {
      const files = contest ? run.instanceFiles(contest, settings.instances[given].name) : [];
      return files.map((file) => file?.text ?? null);
    },
  };

  /** How many there are at each place of a key, given its board. */
  function sizes(name: string, board: number): number[] | undefined {
    const ofRow = [divisions.length, divisions[board]?.results.length ?? 0];
    const table: Record<keyof Resources, number[]> = {
      front: [],
      entry: ofRow,
      curves: ofRow,
      player: ofRow,
      means: [divisions.length],
      field: [divisions.length],
      match: [...ofRow, rounds.length],
      round: [rounds.length],
      instance: [settings.instances.length],
    };
    return Object.hasOwn(table, name) ? table[name as keyof Resources] : undefined;
  }

  return {
    title: result.contest,
    get(key) {
      const [name, ...words] = key.split("/");
      const places = words.map((word) => (/^\d+$/.test(word) ? Number(word) : Infinity));
      const limits = sizes(name, places[0]);
      if (limits?.length !== places.length || places.some((at, i) => at >= limits[i])) return;
      return (resources[name as keyof Resources] as (...places: number[]) => unknown)(...places);
    },
    *keys(): Generator<ResourceKey> {
      yield ["front"];
      for (const [board, { results }] of divisions.entries()) {
        yield* [["means", board] as const, ["field", board] as const];
        for (const row of results.keys()) {
          for (const name of ["entry", "curves", "player"] as const) yield [name, board, row];
          for (const round of rounds.keys()) yield ["match", board, row, round];
        }
      }
      for (const round of rounds.keys()) yield ["round", round];
      for (const given of settings.instances.keys()) yield ["instance", given];
    },
  };
}
