// A study's folder: its runs, which are kept, and the tables and plots that are made from them.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { parseJson } from "../files/json.ts";
import { lock } from "../files/lock.ts";
import { listFolder, readTextFile } from "../files/read.ts";
import { onUserPath } from "../files/system-errors.ts";
import { toJson, writeAtomically } from "../files/write.ts";
import { plotsOf } from "./plots.ts";
import type { Summary } from "./summary.ts";
import { rawCsv, summaryCsv, tablesOf, toLatex, toMarkdown } from "./tables.ts";

const RECORD = "study.json";
const PLOTS = "plots";
const FORMAT = { format: "tiltyard-study", version: 1 } as const;
const LONGEST_PLOT_NAME = 80;

const recordSchema = z.object({
  format: z.literal(FORMAT.format),
  version: z.literal(FORMAT.version, "this study was written by a newer Tiltyard"),
  file: z.string(),
  plots: z.array(z.string().regex(/^[a-z0-9-]+\.svg$/)),
});

function plotFiles(summaries: readonly Summary[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const { name, svg } of summaries.flatMap(plotsOf)) {
    const stem = (name.toLowerCase().match(/[a-z0-9]+/g) ?? ["plot"])
      .join("-")
      .slice(0, LONGEST_PLOT_NAME);
    let file = `${stem}.svg`;
    for (let copy = 2; files.has(file); copy++) file = `${stem}-${copy}.svg`;
    files.set(file, svg);
  }
  return files;
}

export class StudyFolder {
  readonly close: () => void;
  private readonly path: string;
  private readonly file: string;
  private readonly earlierPlots: readonly string[] = [];

  /** Takes a new or empty folder, or the one that a study file of this name wrote. */
  constructor(path: string, studyFile: string) {
    this.path = path;
    this.file = basename(studyFile);
    const refuse = (cause: string) =>
      new InputError(`${cause} Choose another with --out.`, { file: path });
    onUserPath(path, () => mkdirSync(path, { recursive: true }));
    const record = join(path, RECORD);
    if (existsSync(record)) {
      const { file, plots } = parseJson(readTextFile(record).text, recordSchema, { file: record });
      if (file !== this.file) throw refuse(`this folder holds the study of ${file}.`);
      this.earlierPlots = plots;
    } else if (listFolder(path).some((inner) => !basename(inner).startsWith(RECORD))) {
      // A kill may have left the temporary file of the first write, and nothing else.
      throw refuse("this folder is not empty and holds no study.");
    } else this.writeRecord([]);
    this.close = lock(join(path, ".lock"));
  }

  /** Returns the paths of the files. */
  finish(title: string, summaries: readonly Summary[]): string[] {
    const rows = summaries.flatMap((summary) => summary.rows);
    const tables = tablesOf(rows);
    const plots = plotFiles(summaries);
    for (const name of this.earlierPlots) rmSync(join(this.path, PLOTS, name), { force: true });
    this.writeRecord([...plots.keys()]);
    return [
      ["raw.csv", rawCsv(summaries.flatMap(({ raw }) => raw))],
      ["summary.csv", summaryCsv(rows)],
      ["tables.md", toMarkdown(title, tables)],
      ["tables.tex", toLatex(tables)],
      ...[...plots].map(([name, svg]) => [join(PLOTS, name), svg]),
    ].map(([name, text]) => {
      writeAtomically(join(this.path, name), text, { fsync: false });
      return join(this.path, name);
    });
  }

  private writeRecord(plots: readonly string[]): void {
    writeAtomically(join(this.path, RECORD), toJson({ ...FORMAT, file: this.file, plots }));
  }
}
