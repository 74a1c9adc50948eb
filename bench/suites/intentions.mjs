import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generate, intentions, judge, meanInterval, Random } from "../../dist/index.js";
import { figure, report, SCRATCH, seconds } from "../tools.mjs";

const STILL = { rules: "literature", "change-rate": 0, "late-goals": 0 };
const HARD = {
  ...STILL,
  trees: 20,
  depth: 4,
  subgoals: 2,
  plans: 1,
  actions: 5,
  variables: 40,
  writable: 30,
};
const sum = (values) => values.reduce((total, value) => total + value, 0);
const cpuSeconds = () => sum(Object.values(process.cpuUsage())) / 1e6;

/** Each entry's missed goals on each forest, and its CPU seconds a forest. */
async function misses(names, options, trials) {
  const entries = names.map((name) => `builtin:${name}`);
  const { results } = await judge({
    contest: "intentions",
    entries,
    options,
    trials,
    seed: "bench",
    workers: 1,
  });
  return names.map((name) => {
    const { instances, cpuSeconds } = results.find(({ entry }) => entry === name).report;
    return { missed: instances.map(({ missed }) => missed.length), time: cpuSeconds / trials };
  });
}

function compare(label, best, mcts) {
  const [low, high] = meanInterval(mcts.map((missed, index) => missed - best[index]));
  report(
    `${label}: goals missed, best / mcts`,
    `${sum(best)} / ${sum(mcts)}`,
    `${low.toFixed(2)} to ${high.toFixed(2)} fewer a forest`,
  );
}

async function contest(label, options, trials) {
  const [best, mcts] = await misses(["best", "mcts"], options, trials);
  compare(label, best.missed, mcts.missed);
  report(`${label}: CPU s a forest, best / mcts`, `${figure(best.time)} / ${figure(mcts.time)}`);
  return [best.missed, mcts.missed];
}

async function generated(name, options) {
  const { files } = await generate({
    contest: "intentions",
    count: 1,
    seed: "bench",
    out: join(SCRATCH, name),
    options,
  });
  return { path: files[0], text: readFileSync(files[0], "utf8") };
}

export default async function suite() {
  for (const trees of [200, 2000]) {
    const file = await generated(`trees${trees}`, { trees, depth: 3, subgoals: 2, actions: 5 });
    const time = await seconds(() => intentions.readForest(file));
    report(`reading ${figure(file.text.length / 1e6)} MB of XML`, `${figure(time)} s`);
  }

  const forest = intentions.readForest(await generated("hard", HARD));
  const rulebook = intentions.rulebookOf(forest, "literature");
  const scenario = intentions.drawScenario(forest, { changeRate: 0, lateGoals: 0 }, new Random(1));
  const solver = new intentions.MctsSolver(
    rulebook,
    { expansions: 100, rollouts: 10 },
    new Random(1),
  );
  const before = cpuSeconds();
  await intentions.playScenario(rulebook, scenario, () => solver, { cpuSeconds, limitSeconds: 2 });
  report(
    "mcts: simulated actions a second",
    `${figure(solver.simulated / (cpuSeconds() - before) / 1e6)} million`,
  );

  await contest("still and hard", HARD, 4);
  const all = [];
  for (const domain of ["synthetic", "logistics", "blocks", "lift"])
    all.push(await contest(domain, { domain }, 16));
  compare(
    "all domains",
    all.flatMap(([best]) => best),
    all.flatMap(([, mcts]) => mcts),
  );
}
