import { formatNumber } from "../format.ts";
import type { Interval } from "../statistics.ts";
import {
  drawFoot,
  drawSide,
  extentOf,
  FOOT_HEIGHT,
  linearAxis,
  logarithmicAxis,
  rule,
} from "./axes.ts";
import { legend } from "./labels.ts";
import { type Paint, type Point, type Sheet, textWidth } from "./sheet.ts";

export interface Series {
  /** Without one it is left out of the legend. */
  readonly label?: string;
  readonly points: readonly Point[];
  /** The uncertainty of each point. */
  readonly band?: readonly Interval[];
  readonly paint: Paint;
}

export interface LineChart {
  /** The first is drawn on top. */
  readonly series: readonly Series[];
  readonly across: string;
  readonly height?: number;
  readonly isLogarithmic?: boolean;
  /** Where a replay stands. */
  readonly cursor?: number;
}

export function lineChart(sheet: Sheet, chart: LineChart): number {
  const { series, across, height = 170, isLogarithmic, cursor } = chart;
  const heights = series.flatMap(({ points, band = [] }) => [
    ...points.map(([, y]) => y),
    ...band.flat(),
  ]);
  const up = linearAxis(extentOf(heights), [height, 6], 32);
  const along = (isLogarithmic ? logarithmicAxis : linearAxis)(
    extentOf(series.flatMap(({ points }) => points.map(([x]) => x))),
    [drawSide(sheet, up), sheet.width - 3],
  );
  drawFoot(sheet, along, height, across);
  const place = (x: number, y: number): Point => [along.at(x), up.at(y)];
  for (const { points, band, paint } of series.toReversed()) {
    const edge = (end: number) => band?.map((ends, i) => place(points[i][0], ends[end])) ?? [];
    sheet.polygon([...edge(0), ...edge(1).reverse()], { fill: paint.stroke, opacity: 0.18 });
    const line = points.map(([x, y]) => place(x, y));
    if (line.length === 1) sheet.circle(line[0], 3, { fill: paint.stroke });
    else sheet.line(line, paint);
  }
  if (cursor !== undefined) rule(sheet, along.at(cursor), 0, height, sheet.theme.ink);
  const keys = series.flatMap(({ label, paint }) =>
    label === undefined ? [] : { label, paint, mark: "line" as const },
  );
  return keys.length > 0 ? legend(sheet, height + FOOT_HEIGHT, keys) : height + FOOT_HEIGHT;
}

export interface Estimate {
  readonly label: string;
  readonly value: number;
  readonly interval?: Interval | null;
  /** A figure from elsewhere to hold it against. */
  readonly reference?: number;
}

const ROW_HEIGHT = 22;
const VALUE_WIDTH = 64;

/** A labelled dot for each estimate, on a bar for its interval. */
export function intervalChart(sheet: Sheet, rows: readonly Estimate[], across: string): number {
  const { ink, series } = sheet.theme;
  const widest = rows.reduce((most, { label }) => Math.max(most, textWidth(label)), 0);
  const room = Math.min(widest, 0.42 * sheet.width);
  const values = rows.flatMap((row) => [row.value, row.interval ?? [], row.reference ?? []].flat());
  const along = linearAxis(extentOf(values), [room + VALUE_WIDTH + 22, sheet.width - 8]);
  const bottom = rows.length * ROW_HEIGHT;
  drawFoot(sheet, along, bottom, across);
  const ring = { stroke: ink, thickness: 1.5 };
  for (const [i, { label, value, interval, reference }] of rows.entries()) {
    const y = (i + 0.5) * ROW_HEIGHT;
    sheet.text([0, y], label, { room });
    sheet.text([room + VALUE_WIDTH + 6, y], formatNumber(value), { align: "end" });
    const [low, high] = (interval ?? [value, value]).map(along.at);
    sheet.rect([low, y - 2.5, high - low, 5], { fill: series[0], opacity: 0.45 });
    sheet.circle([along.at(value), y], 4, { fill: series[0] });
    if (reference !== undefined) sheet.circle([along.at(reference), y], 6, ring);
  }
  if (rows.every((row) => row.reference === undefined)) return bottom + FOOT_HEIGHT;
  return legend(sheet, bottom + FOOT_HEIGHT, [{ label: "reference", paint: ring, mark: "dot" }]);
}
