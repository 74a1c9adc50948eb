// Finite State World: a chain of `length` links. At link i, action i mod 2 moves on, and the other
// takes the detour, state length + i, which rejoins at the next link. The chain's end pays 100.
import { discrete } from "./environment.ts";
import { type Lanes, plainLanes, type Rules } from "./rules.ts";

const PRIZE = 100;

export function finiteStateWorld(length: number, stepLimit: number): Rules {
  const goal = 2 * length;
  const link = (position: number) => (position === length ? goal : position);
  /** Where each state and action lead, at `2 * state + action`. A table needs no branches. */
  const successors = Int32Array.from({ length: 2 * goal }, (_, pair) => {
    const state = pair >> 1;
    if (state >= length) return link(state - length + 1);
    return pair % 2 === state % 2 ? link(state + 1) : length + state;
  });

  function advance({ count, state, actions, rewards, ended }: Lanes): number {
    let endings = 0;
    for (let lane = 0; lane < count; lane++) {
      const next = successors[2 * (state[lane] | 0) + actions[lane]];
      state[lane] = next;
      rewards[lane] = next === goal ? PRIZE : 0;
      if (next === goal) ended[endings++] = lane;
    }
    return endings;
  }

  return {
    observationSpace: discrete([goal + 1]),
    actionSpace: { n: 2 },
    stepLimit,
    createLanes: (count) => plainLanes(1, count, advance),
    start({ state }, lane) {
      state[lane] = 0;
    },
    isGoal: ([state]) => state === goal,
  };
}
