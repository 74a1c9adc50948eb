import { bestValue } from "../best-action.ts";
import { UNKNOWN } from "./graph.ts";

/** By pair, `state * actions + action`. A next state below 0 is worth nothing. */
export interface Transitions {
  readonly actions: number;
  readonly nexts: readonly number[];
  readonly rewards: readonly number[];
  /** What a step usually pays. A state with no known action is taken to pay it for ever. */
  readonly usualReward: number;
  /** Counts of next states, in place of `nexts`, for the pairs that have several. */
  readonly scattered: ReadonlyMap<number, ReadonlyMap<number, number>>;
}

/** A change of less than this share of a value is not passed on. */
const TOLERANCE = 1e-9;

/** For each state, the pairs that can lead to it, as linked lists in three flat arrays. */
function linkPredecessors({ actions, nexts, scattered }: Transitions) {
  const heads = new Int32Array(nexts.length / actions).fill(-1);
  const links: number[] = [];
  const pairs: number[] = [];
  const link = (pair: number, next: number) => {
    if (next < 0) return;
    links.push(heads[next]);
    heads[next] = pairs.push(pair) - 1;
  };
  for (let pair = 0; pair < nexts.length; pair++) link(pair, nexts[pair]);
  for (const [pair, counts] of scattered) for (const next of counts.keys()) link(pair, next);
  return { heads, links, pairs };
}

/**
 * The optimal value of every pair, and -Infinity for an unknown one. Only states whose successors
 * changed are worked out again, so a world with one goal takes a single pass outwards from it.
 */
export function solve(transitions: Transitions, gamma: number): Float64Array {
  const { actions, nexts, rewards, usualReward, scattered } = transitions;
  const { heads, links, pairs } = linkPredecessors(transitions);
  const stateValues = new Float64Array(heads.length).fill(usualReward / (1 - gamma));

  function expectedValue(pair: number): number {
    const counts = scattered.size > 0 ? scattered.get(pair) : undefined;
    if (!counts) return nexts[pair] < 0 ? 0 : stateValues[nexts[pair]];
    let total = 0;
    let tries = 0;
    for (const [next, count] of counts) {
      total += next < 0 ? 0 : count * stateValues[next];
      tries += count;
    }
    return total / tries;
  }

  const values = Float64Array.from(nexts, (next, pair) =>
    next === UNKNOWN ? -Infinity : rewards[pair] + gamma * expectedValue(pair),
  );
  const isWaiting = new Uint8Array(heads.length).fill(1);
  for (let wave = Array.from(heads.keys()); wave.length > 0; ) {
    const nextWave: number[] = [];
    for (const state of wave) {
      isWaiting[state] = 0;
      const value = bestValue(values, state * actions, actions);
      if (value === -Infinity) continue;
      if (Math.abs(value - stateValues[state]) <= TOLERANCE * Math.abs(value)) continue;
      stateValues[state] = value;
      for (let link = heads[state]; link >= 0; link = links[link]) {
        const pair = pairs[link];
        const source = Math.floor(pair / actions);
        values[pair] = rewards[pair] + gamma * expectedValue(pair);
        if (!isWaiting[source]) nextWave.push(source);
        isWaiting[source] = 1;
      }
    }
    wave = nextWave;
  }
  return values;
}
