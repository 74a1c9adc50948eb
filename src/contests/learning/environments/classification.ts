// The one-step problems: see a random point and name its class, 0 or 1. A right answer is paid, and
// sets the validation bit after the inputs, so that anticipatory learners have a change to predict.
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

  return {
    observationSpace: isBoolean ? discrete(filled(2)) : box(filled(0), filled(1)),
    actionSpace: { n: 2 },
    stepLimit: 1,
    hasValidationBit: true,
    createLanes: (count) => plainLanes(inputs + 1, count, advance),
    start({ state, count }, lane, random) {
      for (let input = 0; input < inputs; input++) {
        state[input * count + lane] = isBoolean ? random.bits() >>> 31 : random.uniform();
      }
      state[inputs * count + lane] = 0;
    },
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
