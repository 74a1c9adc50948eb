import {
  choice,
  flag,
  integer,
  type Option,
  type OptionSpecs,
  type OptionsOf,
  type OptionValue,
  real,
  resolveOptions,
} from "../../../core/options.ts";
import { Random } from "../../../core/random.ts";
import { type Encoding, encodingOf } from "../environments/encoding.ts";
import type { Spaces } from "../environments/environment.ts";

export function share(fallback: number, help: string): Option<number> {
  return real(fallback, { min: 0, max: 1 }, help);
}

export function count(fallback: number, help: string, min = 0): Option<number> {
  return integer(fallback, { min, max: 1e9 }, help);
}

/** The option, or by default "auto", which leaves the value to the learner. */
export function orAuto(option: Option<number>): Option<number | "auto"> {
  return {
    help: option.help,
    default: "auto",
    expected: `auto or ${option.expected}`,
    parse: (text) => (text === "auto" ? text : option.parse(text)),
  };
}

/** One number, or one a feature. Colons part them, because commas part parameters. */
function numbers(isValid: (value: number) => boolean, kind: string, help: string): Option<string> {
  return {
    help,
    default: "auto",
    expected: `auto, a ${kind}, or one for each feature as in 1:1:6:6`,
    parse: (text) => (text === "auto" || parseNumbers(text).every(isValid) ? text : undefined),
  };
}

function parseNumbers(text: string): number[] {
  return text === "auto" ? [] : text.split(/[:,]/).map(Number);
}

export const BOUNDS_PARAMETERS = {
  bounds: numbers(
    (bound) => bound > 0 && Number.isFinite(bound),
    "number above 0",
    "clip features to plus or minus this; auto is the declared bounds, or 3 for none",
  ),
};

export const ENCODING_PARAMETERS = {
  bins: numbers(
    (bins) => Number.isInteger(bins) && bins > 0,
    "whole number above 0",
    "bins a feature; auto keeps whole numbers and gives reals 6",
  ),
  ...BOUNDS_PARAMETERS,
  rounding: choice(["floor", "nearest"], "floor makes equal bins; nearest halves the end ones"),
};

export function encodingFor(
  { observationSpace }: Spaces,
  { bins, bounds, rounding }: OptionsOf<typeof ENCODING_PARAMETERS>,
): Encoding {
  const options = { bins: parseNumbers(bins), bounds: parseNumbers(bounds), rounding };
  return encodingOf(observationSpace, options);
}

export const SCHEDULE_PARAMETERS = {
  explore: count(0, "stop exploring after this many episodes; 0 explores to the last step"),
  exploit: count(0, "greedy episodes, which still update values, after the exploring ones"),
  alternate: flag(false, "follow each exploring episode with a greedy one"),
  epsilon: share(0.5, "chance of an exploring action"),
  epsilon_decay: share(0, "taken off epsilon after each exploring episode, down to 0.01"),
};

/** Checks a learner's parameters, fills in the defaults and starts its random stream. */
export function configure<Specs extends OptionSpecs>(
  name: string,
  specs: Specs,
  { seed = Math.random(), ...given }: Readonly<Record<string, OptionValue | undefined>>,
): [OptionsOf<Specs>, Random] {
  return [resolveOptions(specs, given, `${name} parameter`), new Random(String(seed))];
}
