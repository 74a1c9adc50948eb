import { InputError } from "../../../core/errors.ts";
import type { Observation, ObservationSpace } from "./environment.ts";

/** How each feature becomes one of `bins` codes between `low` and `high`. It survives JSON. */
export interface Encoding {
  readonly low: readonly number[];
  readonly high: readonly number[];
  readonly bins: readonly number[];
  /** `floor` makes equal bins. `nearest` centres the first and last on the bounds, ties to even. */
  readonly rounding: "floor" | "nearest";
}

export interface EncodingOptions {
  /** One number for all features, or one each. Without it a discrete feature keeps its values. */
  readonly bins?: readonly number[];
  /** Clips each feature to plus or minus this, in place of its declared bounds. */
  readonly bounds?: readonly number[];
  readonly rounding?: Encoding["rounding"];
}

/** Stands in for an infinite bound. It suits velocities and other features of about unit size. */
const DEFAULT_BOUND = 3;
const DEFAULT_BINS = 6;
export const MOST_BINS = 2 ** 30;

function perFeature(
  name: string,
  given: readonly number[] | undefined,
  features: number,
): readonly number[] | undefined {
  if (!given?.length) return undefined;
  if (given.length === 1) return new Array<number>(features).fill(given[0]);
  if (given.length === features) return given;
  throw new InputError(
    `${name} has ${given.length} numbers. Give one, or one for each of the ${features} features.`,
  );
}

export function encodingOf(space: ObservationSpace, options: EncodingOptions = {}): Encoding {
  const features = space.low.length;
  const givenBins = perFeature("bins", options.bins, features);
  const bounds = perFeature("bounds", options.bounds, features);
  const rounding = (givenBins || space.kind === "box" ? options.rounding : undefined) ?? "floor";
  // A whole number stands in the middle of its bin.
  const margin = space.kind === "discrete" && rounding === "floor" ? 0.5 : 0;
  const low = space.low.map((value, i) => {
    if (bounds) return -bounds[i];
    return Number.isFinite(value) ? value - margin : Math.min(0, space.high[i]) - DEFAULT_BOUND;
  });
  const high = space.high.map((value, i) => {
    if (bounds) return bounds[i];
    return Number.isFinite(value) ? value + margin : Math.max(0, space.low[i]) + DEFAULT_BOUND;
  });
  const bins =
    givenBins ?? low.map((value, i) => (margin ? Math.round(high[i] - value) : DEFAULT_BINS));
  if (!bins.every((count) => Number.isInteger(count) && count >= 1 && count <= MOST_BINS)) {
    throw new InputError(`bins must be whole numbers from 1 to ${MOST_BINS}, not ${bins}.`);
  }
  if (bounds?.some((bound) => !(bound > 0 && Number.isFinite(bound)))) {
    throw new InputError(`bounds must be finite and above 0, not ${bounds}.`);
  }
  return { low, high, bins, rounding };
}

function roundHalfToEven(value: number): number {
  const up = Math.floor(value + 0.5);
  return up - value === 0.5 ? up & ~1 : up;
}

/** An observation under an encoding. `read` reuses the arrays. */
export class Perception {
  readonly codes: Int32Array;
  /** Each feature's place between its bounds, from 0 to 1. */
  readonly positions: Float64Array;
  private readonly low: Float64Array;
  private readonly width: Float64Array;
  private readonly bins: Int32Array;
  private readonly isNearest: boolean;

  constructor({ low, high, bins, rounding }: Encoding) {
    this.codes = new Int32Array(bins.length);
    this.positions = new Float64Array(bins.length);
    this.low = Float64Array.from(low);
    this.width = Float64Array.from(low, (value, i) => high[i] - value || 1);
    this.bins = Int32Array.from(bins);
    this.isNearest = rounding === "nearest";
  }

  read(observation: Observation): this {
    const { codes, positions, low, width, bins, isNearest } = this;
    for (let i = 0; i < codes.length; i++) {
      // Branches, which are almost never taken, cost less here than Math.min and Math.max.
      let position = (observation[i] - low[i]) / width[i];
      if (!(position >= 0)) position = 0;
      if (position > 1) position = 1;
      positions[i] = position;
      if (isNearest) codes[i] = roundHalfToEven(position * (bins[i] - 1));
      else codes[i] = position < 1 ? position * bins[i] : bins[i] - 1;
    }
    return this;
  }
}

/** The value in the middle of a bin. */
export function midpoint({ low, high, bins, rounding }: Encoding, feature: number, code: number) {
  const count = bins[feature];
  const position = rounding === "floor" || count === 1 ? (code + 0.5) / count : code / (count - 1);
  return low[feature] + position * (high[feature] - low[feature]);
}
