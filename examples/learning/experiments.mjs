// Reruns the published classifier-system experiments and prints a Markdown table of both results.
//
//   node examples/learning/experiments.mjs [LETTERS] [TRIALS] [SEED]
//
// It marks a figure that falls short (knowledge by more than 0.02, any other by more than 10%), and
// then exits with 1. At 50 trials chance alone can do that to the rewards of E and F.
import { judge } from "tiltyard";

const [letters = "ABCDEFGHIJ", trials = 50, seed = 1] = process.argv.slice(2);

const A = "acs2,beta=0.1,explore=300";
const C = "acs2,beta=0.1,explore=15000,bins=10";
const TUNED = "acs2,ga,theta_ga=50,theta_exp=50,mu=0.03";
const D = `${TUNED},beta=0.2,epsilon=0.8,chi=0,u_max=4,explore=15000,alternate`;
const E = `${TUNED},beta=0.2,epsilon=0.8,u_max=1,explore=60,exploit=20`;
const BUCKETS = "bins=1:1:6:6,bounds=4.8:0.5:0.41888:3500,rounding=nearest";
const G = `${TUNED},beta=0.01,gamma=0.995,epsilon=0.9,chi=0,explore=500,exploit=500,${BUCKETS}`;
const RACS = "racs,ga,alternate,mutation_noise=0.25";
const H = `${RACS},explore=10000,epsilon=1,theta_i=0.2,mu=0.1,chi=1,cover_noise=0`;
const I = `${RACS},explore=7500,epsilon=0.9,theta_i=0.3,mu=0.2,chi=0.6,cover_noise=0.1`;
const J = "acs2,explore=5000,alternate,beta=0.5,epsilon=0.1,zeta=0.0001";
const MUX_3 = "real-multiplexer-3bit-v0";

const each = (table, make) => Object.entries(table).map(([key, value]) => make(Number(key), value));

/** `setting` is the parameter that varies within an experiment, and `options` are the contest's. */
function row(letter, contest, builtin, setting, published, options) {
  return { letter, contest, builtin, setting, published, options };
}

const EXPERIMENTS = [
  row("A", "corridor-20-v0", A, "", { knowledge: 1, population: 38 }),
  row("B", "grid-20-v0", A, "", { knowledge: 1, population: 87 }, { limit: 250 }),
  row("B", "grid-20-v0", A, "ga", { knowledge: 1, population: 80 }, { limit: 250 }),
  row("C", MUX_3, C, "", { knowledge: 0.998, population: 1622 }),
  row("C", MUX_3, C, "ga", { knowledge: 1, population: 978 }),
  each({ 5: 819, 6: 985, 7: 839 }, (bins, exploitReward) =>
    row("D", "real-multiplexer-6bit-v0", D, `bins=${bins}`, { exploitReward }),
  ),
  each({ 20: 1000, 40: 949, 100: 228 }, (size, exploitReward) =>
    row("E", `corridor-${size}-v0`, E, "", { exploitReward }),
  ),
  each({ 20: 459, 40: 197, 100: 47 }, (size, exploitReward) =>
    row("F", `grid-${size}-v0`, E, "", { exploitReward, knowledge: 1 }),
  ),
  row("G", "CartPole-v0", G, "", { exploitReward: 178 }),
  each({ 1: 1000, 2: 999, 3: 975, 4: 928 }, (bits, exploitReward) =>
    row("H", MUX_3, H, `bits=${bits}`, { exploitReward }),
  ),
  each({ 1: 0.52, 2: 0.71, 3: 0.81, 4: 0.89, 5: 0.78 }, (bits, exploitReward) =>
    row("I", "checkerboard-2D-3div-v0", I, `bits=${bits}`, { exploitReward }),
  ),
  each({ 10: 9.9, 20: 5, 40: 2.5 }, (size, rho) => [
    row("J", `fsw-${size}-v0`, J, "", { steps: size }),
    row("J", `fsw-${size}-v0`, J, "average=v1", { steps: size, rho }),
    row("J", `fsw-${size}-v0`, J, "average=v2", { steps: size, rho }),
  ]),
].flat(2);

function fallsShort(metric, ours, published) {
  if (metric === "knowledge") return ours < published - 0.02;
  if (metric === "exploitReward") return ours < 0.9 * published;
  return Math.abs(ours - published) > 0.1 * published;
}

const shown = (value) => Number(value.toPrecision(4));
const chosen = EXPERIMENTS.filter(({ letter }) => letters.toUpperCase().includes(letter));
console.log("| | environment | setting | metric | published | Tiltyard | score |");
console.log("|---|---|---|---|---:|---:|---:|");
for (const { letter, contest, builtin, setting, published, options } of chosen) {
  const entries = [`builtin:${[builtin, setting].filter(Boolean).join()}`];
  // The experiments count episodes, so the step budget is lifted out of their way.
  const run = await judge({ contest, entries, trials, seed, options: { steps: 1e7, ...options } });
  const [result] = run.results;
  const metrics = Object.keys(published);
  const isShort = metrics.some((metric) => fallsShort(metric, result[metric], published[metric]));
  if (isShort) process.exitCode = 1;
  const ours =
    metrics.map((metric) => shown(result[metric])).join(", ") + (isShort ? " (short)" : "");
  const cells = [letter, contest, setting, metrics.join(", "), Object.values(published).join(", ")];
  console.log(`| ${[...cells, ours, shown(result.score)].join(" | ")} |`);
}
