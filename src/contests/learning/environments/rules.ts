import { InputError, unknownName } from "../../../core/errors.ts";
import type { Random } from "../../../core/random.ts";
import type { Spaces } from "./environment.ts";

/** `count` copies of an environment side by side. Feature f of lane i is `state[f * count + i]`. */
export interface Lanes {
  readonly count: number;
  readonly state: Float64Array;
  readonly actions: Int32Array;
  readonly rewards: Float64Array;
  /** The lanes that the last `advance` terminated, in order. */
  readonly ended: Int32Array;
  /** The OR of all actions. Read as unsigned, no action exceeds it, and it takes no branch to find. */
  actionBits(): number;
  /**
   * Plays `actions`, which must be legal, and returns how many lanes terminated. `wasPlaced` warns
   * that a user may have set the state to one that play cannot reach.
   */
  advance(wasPlaced: boolean): number;
}

/** One environment's rules. Its state is its observation, and only its start is random. */
export interface Rules extends Spaces {
  createLanes(count: number): Lanes;
  start(lanes: Lanes, lane: number, random: Random): void;
  /** For rules that end every lane at once, where one pass a feature is several times faster. */
  startAll?(lanes: Lanes, random: Random): void;
  /** The last feature is a validation bit, which is 0 when an episode starts. */
  readonly hasValidationBit?: boolean;
  /** No episode starts from a goal. */
  isGoal?(state: readonly number[]): boolean;
}

/** Lanes in ordinary arrays, for rules written in TypeScript. */
export function plainLanes(
  features: number,
  count: number,
  advance: (lanes: Lanes) => number,
): Lanes {
  const lanes: Lanes = {
    count,
    state: new Float64Array(features * count),
    actions: new Int32Array(count),
    rewards: new Float64Array(count),
    ended: new Int32Array(count),
    actionBits() {
      const { actions } = lanes;
      let bits = 0;
      for (let lane = 0; lane < actions.length; lane++) bits |= actions[lane];
      return bits;
    },
    advance: () => advance(lanes),
  };
  return lanes;
}

/** A misspelt or bare seed would otherwise give an unseeded run without a word. */
export function checkResetOptions(options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new InputError(`reset takes an object with ${known.join(" or ")}, as in { seed: 1 }.`);
  }
  for (const key in options)
    if (!known.includes(key)) throw unknownName("reset option", key, known);
}

/** Checks a state that a user gave, and adds the validation bit if it was left off. */
export function checkedState(rules: Rules, given: ArrayLike<number>): number[] {
  const { kind, low, high } = rules.observationSpace;
  const length = low.length - (rules.hasValidationBit ? 1 : 0);
  const state = Array.from(given);
  if (rules.hasValidationBit && state.length === low.length && state[length] === 0) state.pop();
  if (state.length !== length) {
    throw new InputError(`a state here is a list of length ${length}, not ${state.length}.`);
  }
  state.forEach((value, feature) => {
    // Cart Pole can be put anywhere: its declared bounds describe play, not the equations.
    const isFree = kind === "box" && !rules.hasValidationBit;
    const isNumber = kind === "box" ? Number.isFinite(value) : Number.isInteger(value);
    if (isNumber && (isFree || (value >= low[feature] && value <= high[feature]))) return;
    const range = `${kind === "box" ? "" : "whole "}number from ${low[feature]} to ${high[feature]}`;
    const expected = isFree ? "finite number" : range;
    throw new InputError(`state[${feature}] must be a ${expected}, not ${value}.`);
  });
  if (rules.isGoal?.(state)) {
    throw new InputError(`[${state}] is the goal, where episodes end. Start from another state.`);
  }
  return rules.hasValidationBit ? [...state, 0] : state;
}
