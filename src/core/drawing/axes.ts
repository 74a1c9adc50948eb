import type { Interval } from "../statistics.ts";
import { type Sheet, textWidth } from "./sheet.ts";

/** Places values along a side of a chart. */
export interface Axis {
  readonly ticks: readonly number[];
  at(value: number): number;
}

const COMPACT = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 7,
});
const PLAIN = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 7 });
const TICK_SIZE = 11;
/** The room under a chart for its ticks and their label. */
export const FOOT_HEIGHT = 38;

function tickLabel({ ticks }: Axis, value: number): string {
  const isLarge = ticks.some((tick) => Math.abs(tick) >= 10_000);
  // Adding 0 turns -0 into 0.
  return (isLarge ? COMPACT : PLAIN).format(value + 0);
}

export function extentOf(values: Iterable<number>): Interval {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  if (low > high) return [0, 1];
  const margin = high - low > 1e-9 * Math.abs(high) ? 0 : Math.abs(high) / 20 || 1;
  return [low - margin, high + margin];
}

/** At most about `count` round values within the extent. */
function roundTicks([low, high]: Interval, count: number): number[] {
  const least = (high - low) / Math.max(2, count);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, i) => (first + i) * step);
}

export function linearAxis(extent: Interval, [from, to]: Interval, tickGap = 70): Axis {
  const [low, high] = extent;
  return {
    ticks: roundTicks(extent, Math.abs(to - from) / tickGap),
    at: (value) => from + ((value - low) / (high - low)) * (to - from),
  };
}

export function logarithmicAxis([low, high]: Interval, span: Interval): Axis {
  const { ticks, at } = linearAxis([Math.log10(low), Math.log10(high)], span, 40);
  return {
    ticks: ticks.filter(Number.isInteger).map((power) => 10 ** power),
    at: (value) => at(Math.log10(value)),
  };
}

export function rule(sheet: Sheet, x: number, from: number, to: number, colour: string): void {
  sheet.rect([x - 0.5, from, 1, to - from], { fill: colour });
}

/** Upright grid lines from the top to `bottom`, with their values and `label` under them. */
export function drawFoot(sheet: Sheet, axis: Axis, bottom: number, label: string): void {
  const font = { size: TICK_SIZE, colour: sheet.theme.muted, align: "middle" } as const;
  for (const tick of axis.ticks) {
    rule(sheet, axis.at(tick), 0, bottom, sheet.theme.faint);
    const last = sheet.width - textWidth(tickLabel(axis, tick), TICK_SIZE) / 2;
    sheet.text([Math.min(axis.at(tick), last), bottom + 11], tickLabel(axis, tick), font);
  }
  sheet.text([sheet.width, bottom + 27], label, { ...font, align: "end", room: sheet.width });
}

/** Level grid lines with their values on the left. Returns where the lines start. */
export function drawSide(sheet: Sheet, axis: Axis): number {
  const { muted, faint } = sheet.theme;
  const widest = Math.max(...axis.ticks.map((tick) => textWidth(tickLabel(axis, tick), TICK_SIZE)));
  const left = Math.max(widest, 28) + 8;
  for (const tick of axis.ticks) {
    sheet.rect([left, axis.at(tick) - 0.5, sheet.width - left, 1], { fill: faint });
    const font = { size: TICK_SIZE, colour: muted, align: "end" } as const;
    sheet.text([left - 6, axis.at(tick)], tickLabel(axis, tick), font);
  }
  return left;
}
