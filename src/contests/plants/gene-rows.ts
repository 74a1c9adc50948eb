import Papa from "papaparse";
import type { TextFile } from "../../core/contest.ts";
import { InputError } from "../../core/errors.ts";

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

/** Whatever stands beside the first gene is the separator; a title would mislead a count. */
const BESIDE_A_GENE = /([,;\t|])[" ]{0,9}[UDLRS]{10}|[UDLRS]{10}[" ]{0,9}([,;\t|])/i;

export function isCsv(file: TextFile): boolean {
  return /\.csv$/i.test(file.path);
}

/** The rows of a gene file that hold something, with the lines on which they start. */
export function rowsOf(file: TextFile): Row[] {
  const rows: Row[] = [];
  const add = (line: number, cells: readonly string[]) => {
    const trimmed = cells.map((cell) => cell.trim());
    const isComment = /^#(\s|$)/.test(trimmed[0]);
    if (!isComment && trimmed.some(Boolean)) rows.push({ line, cells: trimmed });
  };
  if (isCsv(file)) {
    const beside = BESIDE_A_GENE.exec(file.text);
    let line = 1;
    Papa.parse<string[]>(file.text, {
      delimiter: beside?.[1] ?? beside?.[2] ?? ",",
      step({ data, errors }) {
        if (errors[0]) throw new InputError(`${errors[0].message}.`, { file: file.path, line });
        add(line, data);
        line += data.join("").split("\n").length;
      },
    });
  } else {
    for (const [i, text] of file.text.split("\n").entries())
      add(i + 1, text.match(/[^\s,;"]+/g) ?? []);
  }
  return rows;
}
