import { intervalChart } from "../core/drawing/charts.ts";
import { curvePanels } from "../core/drawing/curves.ts";
import { compose, type Panel } from "../core/drawing/picture.ts";
import { LIGHT } from "../core/drawing/theme.ts";
import { toSvg } from "../view/svg.ts";
import type { StudyRow, Summary } from "./summary.ts";

const words = (...parts: string[]) => parts.filter(Boolean).join(", ");

/** A chart for each measure and cell. With one entry, the cells are the rows of one chart. */
function estimatePanels(rows: readonly StudyRow[]): Panel[] {
  const isOneEntry = rows.every(({ entry }) => entry === rows[0].entry);
  const titleOf = ({ measure, contest, setting, entry }: StudyRow) =>
    isOneEntry ? words(measure, entry) : words(measure, contest, setting);
  return [...new Set(rows.map(titleOf))].map((title) => {
    const estimates = rows.flatMap((row) => {
      const label = isOneEntry ? words(row.contest, row.setting) : row.entry;
      return row.mean && titleOf(row) === title
        ? { label, ...row.mean, reference: row.reference }
        : [];
    });
    return { title, draw: (sheet) => intervalChart(sheet, estimates, "mean and its 95% interval") };
  });
}

/** An experiment's plots, each with words to name its file by. */
export function plotsOf({ name, rows, curves }: Summary): { name: string; svg: string }[] {
  const plot = (heading: string, panels: readonly Panel[]) => {
    const width = panels.length > 1 ? 1100 : 640;
    return toSvg(compose(panels, { theme: LIGHT, width, margin: 16, heading }));
  };
  return [
    { name, svg: plot(name, estimatePanels(rows)) },
    ...curves.flatMap(({ cell, entries }) => {
      const panels = curvePanels(entries);
      const heading = words(name, cell.contest, cell.setting);
      return panels.length > 0 ? { name: `${heading} curves`, svg: plot(heading, panels) } : [];
    }),
  ];
}
