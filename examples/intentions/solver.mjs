// A solver of your own, played beside builtin:best: node examples/intentions/solver.mjs FOREST.xml
import { readFileSync } from "node:fs";
import { intentions, Random } from "tiltyard";

const path = process.argv[2] ?? new URL("errands.xml", import.meta.url);
const forest = intentions.readForest({ path: String(path), text: readFileSync(path, "utf8") });
const rulebook = intentions.rulebookOf(forest, "competition");
const scenario = intentions.drawScenario(forest, { changeRate: 0.01, lateGoals: 0 }, new Random(1));
const clock = { cpuSeconds: () => process.cpuUsage().user / 1e6, limitSeconds: 60 };

/** Plays the move that leaves the most moves open. */
function keepOptionsOpen() {
  const trial = new intentions.State(rulebook);
  function freedomAfter(state, move) {
    trial.copyFrom(state).play(move);
    trial.settle();
    return trial.legalMoves().length + trial.achieved;
  }
  return {
    choose: ({ state }) =>
      state
        .legalMoves()
        .reduce((best, move) =>
          freedomAfter(state, move) >= freedomAfter(state, best) ? move : best,
        ),
  };
}

const best = (briefing) => intentions.builtinSolver("best", briefing, new Random(2));
for (const [name, makeSolver] of Object.entries({ keepOptionsOpen, best })) {
  const { score, detail } = await intentions.playScenario(rulebook, scenario, makeSolver, clock);
  console.log(`${name}: ${score} of ${detail.goals}`);
}
