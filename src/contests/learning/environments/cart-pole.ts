// Cart Pole: push a cart left (0) or right (1) to keep its pole up. Every step pays 1. The state is
// position, velocity, angle and angular velocity, and the physics are in cart-pole.as.ts.
import kernelBytes from "./cart-pole.wasm.ts";
import { box } from "./environment.ts";
import type { Lanes, Rules } from "./rules.ts";

interface Kernel {
  readonly memory: WebAssembly.Memory;
  readonly FIRST_FREE_BYTE: WebAssembly.Global;
  actionBits(count: number, actions: number): number;
  advance(
    count: number,
    state: number,
    actions: number,
    rewards: number,
    ended: number,
    maxAngle: number,
    wasPlaced: number,
  ): number;
}

const FEATURES = 4;
const START_SPREAD = 0.05;
/** Twice the track, as in Gymnasium, so that the observation that ends an episode is in bounds. */
const POSITION_BOUND = 4.8;
const PAGE_BYTES = 65536;

let compiled: WebAssembly.Module | undefined;

function createLanes(count: number, maxAngle: number): Lanes {
  compiled ??= new WebAssembly.Module(kernelBytes);
  const kernel = new WebAssembly.Instance(compiled).exports as unknown as Kernel;
  const { memory, actionBits, advance } = kernel;
  const state: number = kernel.FIRST_FREE_BYTE.value;
  const rewards = state + 8 * FEATURES * count;
  const ended = rewards + 8 * count;
  const actions = ended + 4 * (count + 1);
  // The last page's spare room holds the zeros that `actionBits` reads past the end.
  memory.grow(Math.ceil((actions + 4 * count) / PAGE_BYTES));
  return {
    count,
    state: new Float64Array(memory.buffer, state, FEATURES * count),
    rewards: new Float64Array(memory.buffer, rewards, count),
    actions: new Int32Array(memory.buffer, actions, count),
    ended: new Int32Array(memory.buffer, ended, count),
    actionBits: () => actionBits(count, actions),
    advance: (wasPlaced) => advance(count, state, actions, rewards, ended, maxAngle, +wasPlaced),
  };
}

export function cartPole(maxDegrees: number, stepLimit: number): Rules {
  const maxAngle = (maxDegrees * 2 * Math.PI) / 360;
  const high = [POSITION_BOUND, Infinity, 2 * maxAngle, Infinity];
  const low = high.map((bound) => -bound);
  return {
    observationSpace: box(low, high),
    actionSpace: { n: 2 },
    stepLimit,
    createLanes: (count) => createLanes(count, maxAngle),
    start({ state, count }, lane, random) {
      for (let at = lane; at < state.length; at += count) {
        // Signed bits convert to a float in one instruction.
        state[at] = random.bits() * (START_SPREAD / 2 ** 31);
      }
    },
  };
}
