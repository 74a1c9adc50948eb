// An environment of your own, as a contest:
//
//   tiltyard judge examples/learning/slippery-lake.mjs builtin:best builtin:q-learning --set slip=0.3
import { discrete, learningContest, Random, real } from "tiltyard";

// Start at the top left, reach G, and keep out of the holes.
const LAKE = [".....", ".O.O.", "....O", "O.O..", "....G"];
const MOVES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];
const onLake = (coordinate) => Math.max(0, Math.min(LAKE.length - 1, coordinate));

function slipperyLake({ slip }) {
  let random = new Random(0);
  let [x, y] = [0, 0];
  return {
    observationSpace: discrete([LAKE.length, LAKE.length]),
    actionSpace: { n: MOVES.length },
    stepLimit: 100,
    reset({ seed } = {}) {
      if (seed !== undefined) random = new Random(seed);
      [x, y] = [0, 0];
      return { observation: [x, y] };
    },
    step(action) {
      const [dx, dy] = random.chance(slip) ? random.pick(MOVES) : MOVES[action];
      [x, y] = [onLake(x + dx), onLake(y + dy)];
      const cell = LAKE[y][x];
      const reward = cell === "G" ? 1 : 0;
      return { observation: [x, y], reward, terminated: cell !== ".", truncated: false };
    },
  };
}

export default learningContest({
  id: "slippery-lake",
  summary: "Cross a lake whose ice is slippery and has holes",
  options: { slip: real(0.2, { min: 0, max: 1 }, "chance that a move goes a random way") },
  make: slipperyLake,
});
