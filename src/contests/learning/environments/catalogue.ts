import { InputError, quote, unknownName } from "../../../core/errors.ts";
import {
  type GivenOptions,
  integer,
  type OptionSpecs,
  type OptionsOf,
  real,
  resolveOptions,
} from "../../../core/options.ts";
import { cartPole } from "./cart-pole.ts";
import { checkerboard, multiplexer } from "./classification.ts";
import { corridor } from "./corridor.ts";
import { finiteStateWorld } from "./finite-state-world.ts";
import { grid } from "./grid.ts";
import type { Rules } from "./rules.ts";

/** One environment id: what it is, what can be set, and its rules under complete options. */
export interface Listing {
  readonly summary: string;
  readonly options: OptionSpecs;
  /** The score at which a trial counts as solved. */
  readonly solvedAt?: number;
  rules(options: GivenOptions): Rules;
}

function listing<Specs extends OptionSpecs>(
  summary: string,
  options: Specs,
  rules: (options: OptionsOf<Specs>) => Rules,
): Listing {
  return { summary, options, rules };
}

function size(text: string, what: string, min: number, max: number): number {
  if (Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InputError(`${what} must be from ${min} to ${max}, not ${quote(text)}.`);
}

/** A listing of a multi-step environment, whose step limit is an option. */
function episodic<Specs extends OptionSpecs>(
  summary: string,
  stepLimit: number,
  options: Specs,
  rules: (stepLimit: number, options: OptionsOf<Specs>) => Rules,
): Listing {
  const limit = integer(stepLimit, { min: 0, max: 1e9 }, "the longest episode; 0 for no limit");
  return {
    summary,
    options: { limit, ...options },
    rules: (given) => rules(Number(given.limit) || Infinity, given as OptionsOf<Specs>),
  };
}

const MULTIPLEXER_SIZES = Array.from({ length: 10 }, (_, index) => index + 1 + 2 ** (index + 1));

function multiplexerListing(kind: string, bits: string): Listing {
  const addressBits = MULTIPLEXER_SIZES.indexOf(Number(bits)) + 1;
  if (addressBits === 0) {
    const sizes = MULTIPLEXER_SIZES.join(", ");
    throw new InputError(`a multiplexer has k + 2^k inputs, not ${quote(bits)}. Use ${sizes}.`);
  }
  const summary = `Name the addressed one of ${bits} ${kind} inputs`;
  if (kind === "boolean") return listing(summary, {}, () => multiplexer(addressBits, true, 0.5));
  const threshold = real(0.5, { min: 0, max: 1 }, "an input above this counts as 1");
  return listing(summary, { threshold }, (set) => multiplexer(addressBits, false, set.threshold));
}

function cartPoleListing(degrees: number, stepLimit: number): Listing {
  const maxAngle = real(degrees, { min: 3, max: 180 }, "degrees at which the pole has fallen");
  return episodic(
    `Balance a pole within ${degrees} degrees for ${stepLimit} steps`,
    stepLimit,
    { "max-angle": maxAngle },
    (limit, options) => cartPole(options["max-angle"], limit),
  );
}

const PATTERNS: readonly [RegExp, (...parts: string[]) => Listing][] = [
  [
    /^corridor-(\d+)-v0$/,
    (text) => {
      const cells = size(text, "a corridor's length", 2, 1e6);
      const summary = `Reach the end of a corridor of ${cells} cells`;
      return episodic(summary, 200, {}, (limit) => corridor(cells, limit));
    },
  ],
  [
    /^grid-(\d+)-v0$/,
    (text) => {
      const side = size(text, "a grid's side", 2, 10_000);
      const summary = `Reach the corner of a ${side} x ${side} grid`;
      return episodic(summary, 2000, {}, (limit) => grid(side, limit));
    },
  ],
  [/^(real|boolean)-multiplexer-(\d+)bit-v0$/, multiplexerListing],
  [
    /^checkerboard-(\d+)D-(\d+)div-v0$/,
    (dimensionsText, divisionsText) => {
      const dimensions = size(dimensionsText, "a checkerboard's dimensions", 1, 1000);
      const divisions = size(divisionsText, "a checkerboard's divisions", 1, 1e6);
      const summary = `Name a point's colour on a ${dimensions}D board of ${divisions} cells a side`;
      return listing(summary, {}, () => checkerboard(dimensions, divisions));
    },
  ],
  [
    /^CartPole(?:-(\d+)deg)?-v([01])$/,
    (degrees = "12", version) => {
      const [stepLimit, solvedAt] = version === "0" ? [200, 195] : [500, 475];
      return { ...cartPoleListing(size(degrees, "the pole's angle", 3, 180), stepLimit), solvedAt };
    },
  ],
  [
    /^fsw-(\d+)-v0$/,
    (text) => {
      const links = size(text, "a Finite State World's length", 1, 100_000);
      const summary = `Follow a chain of ${links} links without taking its detours`;
      return episodic(summary, 0, {}, (limit) => finiteStateWorld(links, limit));
    },
  ],
];

/** The usual sizes. Any other that follows the same pattern works too. */
export const ENVIRONMENT_IDS: readonly string[] = [
  ...[20, 40, 100].map((cells) => `corridor-${cells}-v0`),
  ...[5, 10, 20, 40, 100].map((side) => `grid-${side}-v0`),
  ...["real", "boolean"].flatMap((kind) =>
    [3, 6, 11, 20, 37].map((bits) => `${kind}-multiplexer-${bits}bit-v0`),
  ),
  ...[2, 3, 4, 5].map((divisions) => `checkerboard-2D-${divisions}div-v0`),
  ...["CartPole-v0", "CartPole-v1", "CartPole-15deg-v0"],
  ...[5, 10, 20, 40].map((links) => `fsw-${links}-v0`),
];

export function findListing(id: string): Listing | undefined {
  for (const [pattern, create] of PATTERNS) {
    const match = pattern.exec(id);
    if (match) return create(...match.slice(1));
  }
  return undefined;
}

export function rulesFor(id: string, options: GivenOptions): Rules {
  const found = findListing(id);
  if (!found) throw unknownName("environment", id, ENVIRONMENT_IDS);
  return found.rules(resolveOptions(found.options, options, `${id} option`));
}
