// Grid: move x - 1 (0), x + 1 (1), y + 1 (2) or y - 1 (3) inside a square. The far corner pays 1000.
import { discrete } from "./environment.ts";
import { type Lanes, plainLanes, type Rules } from "./rules.ts";

const PRIZE = 1000;
const X_STEP = Int32Array.of(-1, 1, 0, 0);
const Y_STEP = Int32Array.of(0, 0, 1, -1);

export function grid(size: number, stepLimit: number): Rules {
  const last = size - 1;

  function advance({ count, state, actions, rewards, ended }: Lanes): number {
    let endings = 0;
    for (let lane = 0; lane < count; lane++) {
      const x = Math.min(last, Math.max(0, (state[lane] | 0) + X_STEP[actions[lane]]));
      const y = Math.min(last, Math.max(0, (state[count + lane] | 0) + Y_STEP[actions[lane]]));
      state[lane] = x;
      state[count + lane] = y;
      const isGoal = x + y === 2 * last;
      rewards[lane] = isGoal ? PRIZE : 0;
      if (isGoal) ended[endings++] = lane;
    }
    return endings;
  }

  return {
    observationSpace: discrete([size, size]),
    actionSpace: { n: 4 },
    stepLimit,
    createLanes: (count) => plainLanes(2, count, advance),
    start({ state, count }, lane, random) {
      // The goal is the last cell in reading order.
      const cell = random.below(size * size - 1);
      state[lane] = cell % size;
      state[count + lane] = Math.floor(cell / size);
    },
    isGoal: ([x, y]) => x === last && y === last,
  };
}
