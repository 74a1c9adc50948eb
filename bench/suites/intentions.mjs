import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generate, intentions, meanInterval, Random, study } from "../../dist/index.js";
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

function compare(label, best, mcts) {
  const [low, high] = meanInterval(mcts.map((missed, index) => missed - best[index]));
  report(
    `${label}: goals missed, best / mcts`,
    `${sum(best)} / ${sum(mcts)}`,
    `${low.toFixed(2)} to ${high.toFixed(2)} fewer a forest`,
  );
}

/** Plays the scheduler study, and holds `best` against `mcts` in each of its runs. */
async function schedulers() {
  const out = join(SCRATCH, "schedulers");
  const { rows } = await study({ file: "examples/studies/schedulers.yaml", out, workers: 1 });
  const domains = [[], []];
  for (const { experiment, setting, folders } of rows.filter(({ entry }) => entry === "best")) {
    const { results } = JSON.parse(readFileSync(join(out, folders[0], "results.json"), "utf8"));
    const reports = ["best", "mcts"].map(
      (name) => results.find(({ entry }) => entry === name).report,
    );
    const missed = reports.map(({ instances }) => instances.map((one) => one.missed.length));
    const times = reports.map((own) => figure(own.cpuSeconds / own.instances.length));
    compare(setting || experiment, ...missed);
    report(`${setting || experiment}: CPU s a forest, best / mcts`, times.join(" / "));
    if (setting) for (const i of [0, 1]) domains[i].push(...missed[i]);
  }
  compare("all domains", ...domains);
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

  await schedulers();
}
