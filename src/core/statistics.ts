import type { Random } from "./random.ts";

export type Interval = readonly [low: number, high: number];

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

export function standardError(values: readonly number[]): number {
  const centre = mean(values);
  const squares = sum(values.map((value) => (value - centre) ** 2));
  return Math.sqrt(squares / (values.length - 1) / values.length);
}

/** The value below which `share` of the ascending `sorted` lie, interpolated between neighbours. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)];
  return below + (sorted[Math.ceil(position)] - below) * (position % 1);
}

const NORMAL_975 = 1.959963984540054;
/** For 1 to 10 degrees of freedom, where the series below is not accurate enough. */
const STUDENT_975 = [
  12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157,
  2.228139,
];

/** The 97.5th percentile of Student's t, to five figures, by Fisher's series in 1 / freedom. */
export function student975(freedom: number): number {
  if (freedom <= STUDENT_975.length) return STUDENT_975[freedom - 1];
  const z = NORMAL_975;
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    (79 * z ** 9 + 776 * z ** 7 + 1482 * z ** 5 - 1920 * z ** 3 - 945 * z) / 92160,
  ];
  return terms.reduceRight((later, term) => term + later / freedom);
}

/** Student's 95% interval for the mean of independent values. One value has none. */
export function meanInterval(values: readonly number[]): Interval | null {
  if (values.length < 2) return null;
  const centre = mean(values);
  const margin = student975(values.length - 1) * standardError(values);
  return [centre - margin, centre + margin];
}

/** The chance that Student's t is below `t`, by the finite series for whole degrees of freedom. */
export function studentBelow(t: number, freedom: number): number {
  const angle = Math.atan(t / Math.sqrt(freedom));
  const isOdd = freedom % 2 === 1;
  const cosine = Math.cos(angle);
  let series = 0;
  for (let power = freedom % 2, term = isOdd ? cosine : 1; power <= freedom - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  const central = Math.sin(angle) * series;
  const below = 0.5 + (isOdd ? (angle + central) / Math.PI : central / 2);
  return Math.min(1, Math.max(0, below));
}

/** The mean of the ascending `sorted` without its lowest and highest quarter, rounded down. */
export function interquartileMean(sorted: Float64Array): number {
  const dropped = sorted.length >> 2;
  return mean(sorted.subarray(dropped, sorted.length - dropped));
}

export interface Estimated {
  readonly value: number;
  /** Its 95% interval; `null` for a single value. */
  readonly interval: Interval | null;
}

/** More for a small sample, where they are cheap and the interval is wide. */
function resamplesFor(count: number): number {
  return count <= 50 ? 10_000 : 2000;
}

/**
 * A statistic of ascending values, with a bootstrap interval. The plain percentile interval covers
 * only 90% at ten values, so it is stretched by as much as Student's is wider than the normal one.
 */
export function bootstrap(
  values: readonly number[],
  statistic: (sorted: Float64Array) => number,
  random: Random,
): Estimated {
  const count = values.length;
  const sorted = Float64Array.from(values).sort();
  const value = statistic(sorted);
  if (count < 2) return { value, interval: null };
  const draws = new Int32Array(count);
  const sample = new Float64Array(count);
  const estimates = new Float64Array(resamplesFor(count)).map(() => {
    // Counting how often each value is drawn gives the resample in order without a sort.
    draws.fill(0);
    for (let i = 0; i < count; i++) draws[random.below(count)]++;
    for (let i = 0, filled = 0; i < count; i++) {
      for (let copy = 0; copy < draws[i]; copy++) sample[filled++] = sorted[i];
    }
    return statistic(sample);
  });
  estimates.sort();
  const stretch = (student975(count - 1) / NORMAL_975) * Math.sqrt(count / (count - 1));
  const end = (share: number) => value + stretch * (quantile(estimates, share) - value);
  return { value, interval: [end(0.025), end(0.975)] };
}
