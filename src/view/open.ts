import Papa from "papaparse";
import { z } from "zod";
import { pathInside, StoredRun } from "../analysis/stored-run.ts";
import type { Contest } from "../core/contest.ts";
import { type Curve, type CurveRow, curvesOf } from "../core/drawing/curves.ts";
import { InputError } from "../core/errors.ts";
import { parseJson } from "../files/json.ts";
import { readTextFile } from "../files/read.ts";
import { RECORD, readRecord } from "../train/folder.ts";
import type { Source, TrainingFront } from "./data.ts";
import { runSource } from "./run-source.ts";

export interface FolderRequest {
  /** A folder that `judge` or `train` wrote. */
  readonly run: string;
  /** The module of a contest of your own, if it is not registered. */
  readonly contest?: string;
  /** Shows only these entries: nothing of the others, and not the run's seed. */
  readonly entries?: readonly string[];
}

function trainingCurves(folder: string): Curve[] {
  const logbook = pathInside(folder, "logbook.jsonl");
  if (logbook) {
    const row = z.record(z.string(), z.unknown());
    const rows = readTextFile(logbook)
      .text.split("\n")
      .flatMap((text, i) =>
        text.trim() ? [parseJson(text, row, { file: logbook, line: i + 1 })] : [],
      );
    return curvesOf([rows], "evaluations");
  }
  const table = pathInside(folder, "curves.csv");
  const settings = { header: true, dynamicTyping: true, skipEmptyLines: true };
  return table ? curvesOf([Papa.parse<CurveRow>(readTextFile(table).text, settings).data]) : [];
}

async function trainingSource(folder: string, record: string): Promise<Source> {
  const { settings, evaluations } = await readRecord(record);
  const { contest, method, seed } = settings;
  // Read afresh each time, so that reloading the page follows training that is under way.
  const front = (): TrainingFront => {
    const curves = trainingCurves(folder);
    const latest = Math.max(evaluations, curves[0]?.points.at(-1)?.[0] ?? 0);
    return { kind: "training", contest, method, seed, evaluations: latest, curves };
  };
  return {
    title: `${contest} training`,
    get: (key) => (key === "front" ? front() : undefined),
    keys: () => [["front"]],
  };
}

export async function openFolder(
  request: FolderRequest,
): Promise<{ source: Source; contest?: Contest }> {
  const record = pathInside(request.run, RECORD);
  if (record) {
    if (request.entries) throw new InputError("a training run has no entries to choose from.");
    return { source: await trainingSource(request.run, record) };
  }
  const run = new StoredRun(request.run);
  const contest = await run.contest(request.contest);
  return { source: runSource(run, contest, request.entries), contest };
}
