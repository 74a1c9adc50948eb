import { plural } from "../../core/errors.ts";
import { COLUMN_CHANGE, DIRECTIONS, grow, nextLetter, ROW_CHANGE, sow, sprout } from "./plant.ts";

export interface Cell {
  readonly column: number;
  readonly row: number;
  readonly hasSeed: boolean;
}

export interface Try {
  readonly letter: string;
  readonly step: number;
  readonly possible: boolean;
  /** The plant after the try, from the sprout at (0, 0) to the tip. */
  readonly cells: readonly Cell[];
}

export const SPROUT: Cell = { column: 0, row: 0, hasSeed: false };

/** Every letter that a gene tries in its first year, alone in the world. */
export function traceGrowth(gene: string, wrap = false): Try[] {
  const plant = sprout();
  const cells = [SPROUT];
  const tries: Try[] = [];
  for (let letter = nextLetter(plant, gene, wrap); letter; letter = nextLetter(plant, gene, wrap)) {
    const tip = cells[cells.length - 1];
    const direction = DIRECTIONS.indexOf(letter);
    let possible: boolean;
    if (direction < 0) {
      possible = sow(plant);
      cells[cells.length - 1] = { ...tip, hasSeed: true };
    } else {
      const column = tip.column + COLUMN_CHANGE[direction];
      const row = tip.row + ROW_CHANGE[direction];
      possible = !cells.some((cell) => cell.column === column && cell.row === row);
      if (possible) {
        grow(plant);
        cells.push({ column, row, hasSeed: false });
      }
    }
    tries.push({ letter, step: plant.step, possible, cells: [...cells] });
  }
  return tries;
}

const PAGE_WIDTH = 80;
const CAPTION_WIDTH = 13;

function span(values: readonly number[]): number[] {
  const first = Math.min(...values);
  return Array.from({ length: Math.max(...values) - first + 1 }, (_, i) => first + i);
}

/** One small picture a letter, laid out in rows. */
export function drawGrowth(gene: string, wrap: boolean): string {
  const tries = traceGrowth(gene, wrap);
  const grown = tries[tries.length - 1].cells;
  const columns = span(grown.map((cell) => cell.column));
  const rows = span(grown.map((cell) => cell.row));
  const picture = (cells: readonly Cell[]) =>
    rows.map((row) =>
      columns
        .map((column) => {
          const at = cells.findIndex((cell) => cell.column === column && cell.row === row);
          if (at < 0) return ".";
          const [bare, withSeed] = at === cells.length - 1 ? "OS" : "os";
          return cells[at].hasSeed ? withSeed : bare;
        })
        .join(" "),
    );
  const panels = [
    ["start", "", ...picture([SPROUT])],
    ...tries.map(({ letter, step, possible, cells }, i) => [
      `${i + 1} ${letter}${possible ? "" : " (not!)"}`,
      `step ${step}`,
      ...picture(cells),
    ]),
  ];
  const width = Math.max(CAPTION_WIDTH, 2 * columns.length + 3);
  const across = Math.max(1, Math.floor(PAGE_WIDTH / width));
  const lines: string[] = [];
  for (let first = 0; first < panels.length; first += across) {
    const shelf = panels.slice(first, first + across);
    for (const y of shelf[0].keys())
      lines.push(shelf.map((panel) => panel[y].padEnd(width)).join(""));
    lines.push("");
  }
  const seeds = grown.filter((cell) => cell.hasSeed).length;
  lines.push(
    `${gene} ends with ${plural(grown.length, "cell")} and ${plural(seeds, "seed")}.`,
    "o is a cell, s a cell with a seed, and a capital the tip.",
  );
  return lines.map((line) => line.trimEnd()).join("\n");
}
