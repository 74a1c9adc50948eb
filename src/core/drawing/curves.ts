// Learning and evolution curves: rows of figures, of which the first column says how far along.
import { type Interval, mean, meanInterval } from "../statistics.ts";
import { extentOf } from "./axes.ts";
import { lineChart } from "./charts.ts";
import type { Panel } from "./picture.ts";
import type { Point } from "./sheet.ts";
import { seriesColour } from "./theme.ts";

export type CurveRow = Readonly<Record<string, unknown>>;

export interface Curve {
  readonly name: string;
  readonly across: string;
  readonly points: readonly Point[];
  /** The 95% interval of each point, where it is the mean of several runs. */
  readonly band?: readonly Interval[];
}

const MOST_POINTS = 600;
/** So that colour is not all that tells lines apart. One more than there are colours. */
const DASHES = [[], [], [7, 3], [2, 3], [7, 3], [2, 3], [7, 3, 2, 3], [12, 4]];

/** The rows under `curve` in an outcome's detail, if the contest keeps any. */
export function curveRowsIn(detail: unknown): CurveRow[] {
  const rows = (detail as { curve?: unknown } | undefined)?.curve;
  return Array.isArray(rows) ? rows.filter((row) => row instanceof Object) : [];
}

function thinned<Item>(items: readonly Item[]): readonly Item[] {
  const stride = Math.ceil(items.length / MOST_POINTS);
  return items.filter((_, i) => i % stride === 0 || i === items.length - 1);
}

/** A run that has stopped keeps its last value, so that every point is over all the runs. */
function average(runs: readonly (readonly Point[])[]): Pick<Curve, "points" | "band"> {
  if (runs.length === 1) return { points: thinned(runs[0]) };
  const start = runs.reduce((latest, [[x]]) => Math.max(latest, x), -Infinity);
  const marks = new Set(runs.flatMap((points) => points.map(([x]) => x)));
  const along = thinned([...marks].filter((x) => x >= start).sort((a, b) => a - b));
  const reached = runs.map(() => 0);
  const samples = along.map((x) =>
    runs.map((points, run) => {
      while (points[reached[run] + 1]?.[0] <= x) reached[run]++;
      return points[reached[run]][1];
    }),
  );
  return {
    points: samples.map((sample, i) => [along[i], mean(sample)]),
    band: samples.map((sample) => meanInterval(sample) as Interval),
  };
}

/** A curve for each numeric column, averaged over independent runs. */
export function curvesOf(runs: readonly (readonly CurveRow[])[], given?: string): Curve[] {
  const names = new Set<string>();
  for (const rows of runs) for (const row of rows) for (const name in row) names.add(name);
  const [across = ""] = given ? [given] : names;
  names.delete(across);
  return [...names].flatMap((name) => {
    const lines = runs
      .map((rows) => rows.map((row) => [row[across], row[name]]))
      .map((pairs) => pairs.filter((pair) => pair.every(Number.isFinite)) as unknown as Point[])
      .filter((points) => points.length > 0);
    return lines.length > 0 ? { name, across, ...average(lines) } : [];
  });
}

/** Curves whose points crowd towards the start were measured at growing gaps. */
function suitsLogarithm(curves: readonly Curve[]): boolean {
  const along = curves.flatMap(({ points }) => points.map(([x]) => x));
  const [low, high] = extentOf(along);
  const early = along.filter((x) => x < high / 5).length;
  return low > 0 && high >= 100 * low && early > 0.4 * along.length;
}

export interface LabelledCurves {
  readonly label?: string;
  readonly curves: readonly Curve[];
}

/** A chart for each quantity, with a line for each entry that has it. */
export function curvePanels(entries: readonly LabelledCurves[]): Panel[] {
  const names = new Set(entries.flatMap(({ curves }) => curves.map(({ name }) => name)));
  return [...names].map((name) => {
    const lines = entries.flatMap(({ label, curves }, index) =>
      curves.filter((curve) => curve.name === name).map((curve) => ({ ...curve, label, index })),
    );
    // An entry that was measured once did not train, and is a level to hold the others against.
    const moving = lines.filter(({ points }) => points.length > 1);
    const span = extentOf(moving.flatMap(({ points }) => points.map(([x]) => x)));
    const level = ({ points: [[, y]] }: Curve) => ({
      points: span.map((x): Point => [x, y]),
      band: undefined,
    });
    return {
      title: name,
      draw: (sheet) =>
        lineChart(sheet, {
          across: lines[0].across,
          isLogarithmic: suitsLogarithm(moving),
          series: lines.map((line) => {
            const dash = DASHES[line.index % DASHES.length];
            const stroke = seriesColour(sheet.theme, line.index);
            const isLevel = moving.length > 0 && line.points.length === 1;
            return { ...line, ...(isLevel && level(line)), paint: { stroke, thickness: 2, dash } };
          }),
        }),
    };
  });
}
