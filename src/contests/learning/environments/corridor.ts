// Corridor: walk left (0) or right (1) along cells 0 to size - 1. The last cell pays 1000.
import { discrete } from "./environment.ts";
import { type Lanes, plainLanes, type Rules } from "./rules.ts";

const PRIZE = 1000;

export function corridor(size: number, stepLimit: number): Rules {
  const goal = size - 1;

  function advance({ count, state, actions, rewards, ended }: Lanes): number {
    let endings = 0;
    for (let lane = 0; lane < count; lane++) {
      const cell = Math.max(0, (state[lane] | 0) + 2 * actions[lane] - 1);
      state[lane] = cell;
      rewards[lane] = cell === goal ? PRIZE : 0;
      if (cell === goal) ended[endings++] = lane;
    }
    return endings;
  }

  return {
    observationSpace: discrete([size]),
    actionSpace: { n: 2 },
    stepLimit,
    createLanes: (count) => plainLanes(1, count, advance),
    start({ state }, lane, random) {
      state[lane] = random.below(goal);
    },
    isGoal: ([cell]) => cell === goal,
  };
}
