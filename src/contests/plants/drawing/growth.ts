// One gene's first year, alone in the world, a letter a frame.
import { extentOf } from "../../../core/drawing/axes.ts";
import { legend, paragraph } from "../../../core/drawing/labels.ts";
import type { Panel } from "../../../core/drawing/picture.ts";
import type { Film } from "../../../core/drawing/replay.ts";
import type { Point } from "../../../core/drawing/sheet.ts";
import { mix } from "../../../core/drawing/theme.ts";
import { plural } from "../../../core/errors.ts";
import { parseGene } from "../gene.ts";
import { GENE_LENGTH } from "../plant.ts";
import { type Cell, SPROUT, type Try, traceGrowth } from "../trace.ts";

const TALLEST_PLANT = 300;
const LARGEST_CELL = 44;
const LETTERS_A_ROW = 10;

function plantPanel(cells: readonly Cell[], grown: readonly Cell[]): Panel {
  const span = (values: number[]) => extentOf(values.flatMap((value) => [value - 1, value + 2]));
  const [left, right] = span(grown.map((cell) => cell.column));
  const [top, bottom] = span(grown.map((cell) => cell.row));
  return {
    title: "The plant",
    draw(sheet) {
      const { faint, paper, good, ink, series } = sheet.theme;
      const fitting = Math.min(sheet.width / (right - left), TALLEST_PLANT / (bottom - top));
      const size = Math.min(LARGEST_CELL, fitting);
      const middle = ({ column, row }: Cell): Point => [
        (column - left + 0.5) * size,
        (row - top + 0.5) * size,
      ];
      const ground = { fill: mix(paper, faint, 0.6) };
      for (let row = 0; row < bottom - top; row++) {
        for (let column = 0; column < right - left; column++) {
          sheet.rect([column * size, row * size, size - 1, size - 1], ground);
        }
      }
      const [leaf, seed] = [{ fill: good }, { fill: series[1], stroke: paper }];
      const tip = { stroke: ink, thickness: 2 };
      sheet.line(cells.map(middle), { stroke: good, thickness: 0.25 * size });
      for (const cell of cells) sheet.circle(middle(cell), 0.38 * size, leaf);
      for (const cell of cells) if (cell.hasSeed) sheet.circle(middle(cell), 0.2 * size, seed);
      sheet.circle(middle(cells[cells.length - 1]), 0.42 * size, tip);
      return legend(sheet, (bottom - top) * size + 8, [
        { label: "cell", paint: leaf, mark: "dot" },
        { label: "seed", paint: seed, mark: "dot" },
        { label: "tip", paint: tip, mark: "dot" },
      ]);
    },
  };
}

function lettersPanel(gene: string, tried: readonly Try[]): Panel {
  return {
    title: "The gene",
    draw(sheet) {
      const { faint, paper, good, bad, ink, muted } = sheet.theme;
      const size = Math.min(42, sheet.width / LETTERS_A_ROW);
      for (const [i, letter] of [...gene].entries()) {
        const latest = tried.findLast((_, index) => index % GENE_LENGTH === i);
        const [x, y] = [(i % LETTERS_A_ROW) * size, Math.floor(i / LETTERS_A_ROW) * size];
        const fill = latest ? mix(paper, latest.possible ? good : bad, 0.35) : faint;
        const stroke = latest && latest === tried.at(-1) ? ink : undefined;
        sheet.rect([x + 1, y + 1, size - 3, size - 3], { fill, stroke, thickness: 2 });
        sheet.text([x + size / 2, y + size / 2], letter, { align: "middle", size: 15, bold: true });
        if (latest?.possible === false) {
          sheet.rect([x + 5, y + size / 2 - 1, size - 11, 2], { fill: ink });
        }
      }
      const note = "A letter is struck out if its square was taken, or the tip had a seed already.";
      return paragraph(sheet, (GENE_LENGTH / LETTERS_A_ROW) * size + 6, note, { colour: muted });
    },
  };
}

export function growthFilm(text: string, wrap: boolean): Film {
  const { letters } = parseGene(text.replace(/\s/g, ""));
  const tries = traceGrowth(letters, wrap);
  const cellsAt = (frame: number) => tries[frame - 1]?.cells ?? [SPROUT];
  return {
    lastFrame: tries.length,
    framesPerSecond: 4,
    caption(frame) {
      const cells = cellsAt(frame);
      const seeds = cells.filter((cell) => cell.hasSeed).length;
      const size = `${plural(cells.length, "cell")}, ${plural(seeds, "seed")}`;
      return `Letter ${frame}, step ${tries[frame - 1]?.step ?? 0}: ${size}`;
    },
    panels: (frame) => [
      plantPanel(cellsAt(frame), cellsAt(tries.length)),
      lettersPanel(letters, tries.slice(0, frame)),
    ],
  };
}
