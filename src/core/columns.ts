/** Lines up rows under each other. The columns in `rightAligned` hold numbers. */
export function columns(
  rows: readonly (readonly string[])[],
  rightAligned: readonly number[] = [],
): string {
  const cells = rows.map((row) => row.map((cell) => cell.replace(/[\n\t]/g, " ")));
  const widths = (cells[0] ?? []).map((_, i) =>
    cells.reduce((most, row) => Math.max(most, row[i].length), 0),
  );
  const pad = (cell: string, i: number) =>
    rightAligned.includes(i) ? cell.padStart(widths[i]) : cell.padEnd(widths[i]);
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
