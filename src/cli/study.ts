import { columns } from "../core/columns.ts";
import { study } from "../study/study.ts";
import { type Table, tablesOf } from "../study/tables.ts";
import { progressDisplay } from "./output/progress.ts";
import { indent, interruptible, print, printJson, tell } from "./output/terminal.ts";

interface Flags {
  readonly out?: string;
  readonly workers?: string;
  readonly queue?: string;
  readonly sandbox?: boolean;
  readonly json?: boolean;
}

function tableText({ name, caption, header, rows, firstFigure }: Table): string {
  const figures = [...header.keys()].slice(firstFigure);
  return `${name}${caption && ` (${caption})`}\n${indent(columns([header, ...rows], figures))}`;
}

export async function run(file: string, { json, ...flags }: Flags): Promise<void> {
  const result = await interruptible((signal) => {
    signal.addEventListener("abort", () => tell("Stopped. The same command resumes the study."));
    return study({ ...flags, file, signal, onNote: tell, onProgress: progressDisplay() });
  });
  if (json) printJson(result);
  else print(tablesOf(result.rows).map(tableText).join("\n\n"));
  tell(`The tables, plots and runs are in ${result.out}.`);
}
