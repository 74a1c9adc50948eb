import { scoreDigits } from "../core/format.ts";
import type { Estimated } from "../core/statistics.ts";
import { toCsv } from "../files/csv.ts";
import type { RawRow, StudyRow } from "./summary.ts";

/** An experiment's results as text. Whatever all its rows share is in the caption. */
export interface Table {
  readonly name: string;
  readonly caption: string;
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** The columns before this one are labels, and the rest are figures. */
  readonly firstFigure: number;
}

const LABELS = ["measure", "contest", "setting", "entry"] as const;
const METHOD =
  "IQM is the interquartile mean. Brackets hold 95% bootstrap intervals over independent runs.";

function estimateText(estimated: Estimated | null): string {
  if (!estimated) return "-";
  const [value, ...ends] = [estimated.value, ...(estimated.interval ?? [])].map((figure) =>
    figure.toFixed(scoreDigits([estimated.value])),
  );
  return ends.length > 0 ? `${value} [${ends.join(", ")}]` : value;
}

export function tablesOf(all: readonly StudyRow[]): Table[] {
  return [...new Set(all.map((row) => row.experiment))].map((name) => {
    const rows = all.filter((row) => row.experiment === name);
    const isShown = (key: (typeof LABELS)[number]) =>
      key === "entry" || rows.some((row) => row[key] !== rows[0][key]);
    const labels = LABELS.filter(isShown);
    const figures = new Map<string, (row: StudyRow) => string>([
      ["runs", (row) => String(row.runs)],
      ["mean", (row) => estimateText(row.mean)],
      ["IQM", (row) => estimateText(row.interquartileMean)],
    ]);
    if (rows.some((row) => row.faults > 0)) figures.set("faults", (row) => String(row.faults));
    if (rows.some((row) => row.reference !== undefined)) {
      figures.set("reference", (row) => String(row.reference ?? "-"));
    }
    const shared = LABELS.filter((key) => !isShown(key) && rows[0][key]);
    return {
      name,
      caption: shared.map((key) => `${key}: ${rows[0][key]}`).join("; "),
      header: [...labels, ...figures.keys()],
      rows: rows.map((row) => [
        ...labels.map((key) => row[key]),
        ...[...figures.values()].map((figure) => figure(row)),
      ]),
      firstFigure: labels.length,
    };
  });
}

function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, " ");
}

/** The last three would start a link. */
function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|&~$#{}]|@|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}

export function toMarkdown(title: string, tables: readonly Table[]): string {
  const line = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;
  const sections = tables.flatMap(({ name, caption, header, rows, firstFigure }) => [
    ...(name === title ? [] : [`## ${escapeMarkdown(name)}`]),
    ...(caption ? [escapeMarkdown(caption)] : []),
    [
      line(header),
      line(header.map((_, i) => (i < firstFigure ? "---" : "---:"))),
      ...rows.map((row) =>
        line(row.map((cell, i) => (i < firstFigure ? escapeMarkdown(cell) : cell))),
      ),
    ].join("\n"),
  ]);
  return `${[`# ${escapeMarkdown(title)}`, METHOD, ...sections].join("\n\n")}\n`;
}

const LATEX_WORDS: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "`": "\\textasciigrave{}",
};

/** `[` and `*` are braced because after a row's `\\` they would be read as part of it. */
function escapeLatex(text: string): string {
  return oneLine(text)
    .replace(/[\\^~<>|`&%$#_{}]/g, (mark) => LATEX_WORDS[mark] ?? `\\${mark}`)
    .replace(/^\s*([[*])/, "{$1}")
    .replace(/-(?=-)/g, "-{}");
}

export function toLatex(tables: readonly Table[]): string {
  const line = (cells: readonly string[]) => `    ${cells.map(escapeLatex).join(" & ")} \\\\`;
  const floats = tables.map(({ name, caption, header, rows, firstFigure }) => [
    "\\begin{table}[htbp]",
    "  \\footnotesize\\setlength{\\tabcolsep}{4pt}",
    `  \\caption{${escapeLatex(`${name}${caption && ` (${caption})`}. ${METHOD}`)}}`,
    // The box centres a table even if it is wider than the text.
    `  \\makebox[\\linewidth]{\\begin{tabular}{${header.map((_, i) => (i < firstFigure ? "l" : "r")).join("")}}`,
    ...["    \\hline", line(header), "    \\hline", ...rows.map(line), "    \\hline"],
    "  \\end{tabular}}",
    "\\end{table}\n",
  ]);
  return floats.flat().join("\n");
}

const KEYS = ["experiment", "contest", "setting", "entry"] as const;

export function rawCsv(raw: readonly RawRow[]): string {
  const keys = [...KEYS, "seed", "instance", "verdict"] as const;
  const names = [...new Set(raw.flatMap(({ values }) => Object.keys(values)))];
  return toCsv([
    [...keys, ...names, "run"],
    ...raw.map((row) => [
      ...keys.map((key) => row[key]),
      ...names.map((name) => row.values[name]),
      row.run,
    ]),
  ]);
}

export function summaryCsv(rows: readonly StudyRow[]): string {
  const keys = [...KEYS, "measure", "runs", "faults", "reference"] as const;
  const cells = (one: Estimated | null) => [one?.value, one?.interval?.[0], one?.interval?.[1]];
  return toCsv([
    [...keys, "mean", "mean_low", "mean_high", "iqm", "iqm_low", "iqm_high"],
    ...rows.map((row) => [
      ...keys.map((key) => row[key]),
      ...cells(row.mean),
      ...cells(row.interquartileMean),
    ]),
  ]);
}
