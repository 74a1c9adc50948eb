import Papa from "papaparse";

export type Cell = string | number | boolean | null | undefined;

/** Rows as CSV lines. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function toCsv(rows: readonly (readonly Cell[])[]): string {
  if (rows.length === 0) return "";
  // The library's own pattern misses a formula that holds a line break.
  return `${Papa.unparse(rows as Cell[][], { escapeFormulae: /^[=+\-@\t\r]/, newline: "\n" })}\n`;
}
