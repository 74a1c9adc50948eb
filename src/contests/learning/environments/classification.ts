// The one-step problems: see a random point and name its class, 0 or 1. A right answer is paid, and
// sets the validation bit after the inputs, so that anticipatory learners have a change to predict.
import type { Random } from "../../../core/random.ts";
import { box, discrete } from "./environment.ts";
import { type Lanes, plainLanes, type Rules } from "./rules.ts";

interface Problem {
  readonly inputs: number;
  readonly isBoolean: boolean;
  readonly prize: number;
  classOf(state: Float64Array, lane: number, count: number): number;
}

function classification({ inputs, isBoolean, prize, classOf }: Problem): Rules {
  const filled = (value: number) => new Array<number>(inputs + 1).fill(value);

  function advance({ count, state, actions, rewards, ended }: Lanes): number {
    for (let lane = 0; lane < count; lane++) {
      const isRight = 1 ^ actions[lane] ^ classOf(state, lane, count);
      state[inputs * count + lane] = isRight;
      rewards[lane] = isRight * prize;
      ended[lane] = lane;
    }
    return count;
  }

  function draw({ state, count }: Lanes, from: number, to: number, random: Random): void {
    for (let row = 0; row < inputs * count; row += count) {
      for (let lane = from; lane < to; lane++) {
        state[row + lane] = isBoolean ? random.bits() >>> 31 : random.uniform();
      }
    }
    for (let lane = from; lane < to; lane++) state[inputs * count + lane] = 0;
  }

  return {
    observationSpace: isBoolean ? discrete(filled(2)) : box(filled(0), filled(1)),
    actionSpace: { n: 2 },
    stepLimit: 1,
    hasValidationBit: true,
    createLanes: (count) => plainLanes(inputs + 1, count, advance),
    start: (lanes, lane, random) => draw(lanes, lane, lane + 1, random),
    startAll: (lanes, random) => draw(lanes, 0, lanes.count, random),
  };
}

/** The address inputs, most significant first, pick the data input that is the class. */
export function multiplexer(addressBits: number, isBoolean: boolean, threshold: number): Rules {
  return classification({
    inputs: addressBits + 2 ** addressBits,
    isBoolean,
    prize: 1000,
    classOf(state, lane, count) {
      let address = 0;
      for (let bit = 0; bit < addressBits; bit++) {
        address = 2 * address + Number(state[bit * count + lane] > threshold);
      }
      return Number(state[(addressBits + address) * count + lane] > threshold);
    },
  });
}

/** Class 1 is the cells whose coordinates have an even sum. */
export function checkerboard(dimensions: number, divisions: number): Rules {
  return classification({
    inputs: dimensions,
    isBoolean: false,
    prize: 1,
    classOf(state, lane, count) {
      let sum = 0;
      for (let axis = 0; axis < dimensions; axis++) {
        sum += (divisions * state[axis * count + lane]) | 0;
      }
      return ~sum & 1;
    },
  });
}
