// A learner of your own, beside the built-in ones, on a standard environment:
//   tiltyard judge examples/learning/sarsa.mjs builtin:sarsa builtin:sarsa,rate=0.1 builtin:q-learning
import { learningContest, make, real } from "tiltyard";

function sarsa({ actionSpace }, { rate }, random) {
  const table = new Map();
  let exploration = 0.3;
  let waiting; // the last choice, until the next one says what it led to
  let choice;

  function update(future) {
    const { values, action, reward } = waiting;
    values[action] += rate * (reward + 0.95 * future - values[action]);
    waiting = undefined;
  }

  return {
    act(observation) {
      const values = table.get(observation.join()) ?? new Array(actionSpace.n).fill(0);
      table.set(observation.join(), values);
      const explores = random.chance(exploration);
      const action = random.pick(
        [...values.keys()].filter((a) => explores || values[a] === Math.max(...values)),
      );
      if (waiting) update(values[action]);
      choice = { values, action };
      return action;
    },
    learn({ reward, terminated, truncated }) {
      waiting = truncated ? undefined : { ...choice, reward };
      if (terminated) update(0);
    },
    beginEvaluation() {
      exploration = 0;
      waiting = undefined;
    },
  };
}

export default learningContest({
  id: "grid-with-sarsa",
  make: () => make("grid-10-v0"),
  learners: {
    sarsa: {
      summary: "on-policy learning on a table",
      parameters: { rate: real(0.3, { min: 0, max: 1 }, "the learning rate") },
      create: sarsa,
    },
  },
});
