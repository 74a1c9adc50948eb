// What the finished runs of an experiment add up to.
import { join } from "node:path";
import { StoredRun } from "../analysis/stored-run.ts";
import {
  type CurveRow,
  curveRowsIn,
  curvesOf,
  type LabelledCurves,
} from "../core/drawing/curves.ts";
import type { Verdict } from "../core/outcome.ts";
import { Random } from "../core/random.ts";
import { bootstrap, type Estimated, interquartileMean, mean } from "../core/statistics.ts";
import type { Cell, Experiment } from "./plan.ts";

/** Which row of a study's tables something belongs to. */
interface RowKey {
  readonly experiment: string;
  readonly contest: string;
  readonly setting: string;
  readonly entry: string;
}

export interface RawRow extends RowKey {
  readonly seed: string;
  readonly instance: string;
  readonly verdict: Verdict;
  /** The score and the contest's metrics. */
  readonly values: Readonly<Record<string, number>>;
  /** Its run folder, within the study's. */
  readonly run: string;
  /** Rows with the same unit are not independent of each other. */
  readonly unit: string;
}

export interface StudyRow extends RowKey {
  readonly measure: string;
  /** Independent runs that have a value for the measure. */
  readonly runs: number;
  /** Matches whose verdict is not `ok`. They count, with the score that the contest gave them. */
  readonly faults: number;
  readonly mean: Estimated | null;
  readonly interquartileMean: Estimated | null;
  readonly reference?: number;
  /** The run folders within the study's, one a seed, for `view`, `compare` and `verify`. */
  readonly folders: readonly string[];
}

export interface Summary {
  readonly name: string;
  readonly raw: readonly RawRow[];
  readonly rows: readonly StudyRow[];
  readonly curves: readonly { readonly cell: Cell; readonly entries: readonly LabelledCurves[] }[];
}

function readCell(out: string, experiment: string, { contest, setting, entries, runs }: Cell) {
  const read = entries.map((entry) => ({
    key: { experiment, contest, setting, entry },
    raw: [] as RawRow[],
    curves: [] as CurveRow[][],
  }));
  for (const { folder } of runs) {
    const run = new StoredRun(join(out, folder));
    const { seed, instances: given, trials } = run.settings;
    for (const { key, raw, curves } of read) {
      for (const [round, { score, verdict, metrics, detail }] of run
        .outcomes("all", key.entry)
        .entries()) {
        const instance = run.result.instances[round];
        // As in the judge's interval: with several given instances, each counts once.
        const unit = given.length > 1 ? given[Math.floor(round / trials)].name : `${seed} ${round}`;
        raw.push({
          ...key,
          seed,
          instance,
          verdict,
          values: { score, ...metrics },
          run: folder,
          unit,
        });
        curves.push(curveRowsIn(detail));
      }
    }
  }
  return read;
}

function independentValues(raw: readonly RawRow[], measure: string): number[] {
  const units = new Map<string, number[]>();
  for (const { unit, values } of raw) {
    if (values[measure] === undefined) continue;
    if (!units.has(unit)) units.set(unit, []);
    units.get(unit)?.push(values[measure]);
  }
  return [...units.values()].map(mean);
}

export function summarise(out: string, { name, cells, measures, references }: Experiment): Summary {
  const read = cells.map((cell) => readCell(out, name, cell));
  const rows = measures.flatMap((measure) =>
    read.flat().map(({ key, raw }, place): StudyRow => {
      const values = independentValues(raw, measure);
      // A stream of its own, so that a row's interval does not depend on the rest of the study.
      const estimate = (statistic: (sorted: Float64Array) => number) =>
        values.length > 0 ? bootstrap(values, statistic, new Random("bootstrap")) : null;
      return {
        ...key,
        measure,
        runs: values.length,
        faults: raw.filter(({ verdict }) => verdict !== "ok").length,
        mean: estimate(mean),
        interquartileMean: estimate(interquartileMean),
        folders: [...new Set(raw.map(({ run }) => run))],
        reference: references[measure]?.[place],
      };
    }),
  );
  const curves = cells.map((cell, i) => ({
    cell,
    entries: read[i].map(({ key, curves }) => ({ label: key.entry, curves: curvesOf(curves) })),
  }));
  return { name, raw: read.flat().flatMap(({ raw }) => raw), rows, curves };
}
