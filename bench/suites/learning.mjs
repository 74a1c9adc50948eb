import { Acs2, evaluate, learn, make, makeBatch, policyOf, Random, Xcs } from "../../dist/index.js";
import { buildC, figure, median, report, run, SCRATCH, seconds, tiltyard } from "../tools.mjs";

const IDS = [
  "CartPole-v1",
  "corridor-20-v0",
  "grid-20-v0",
  "fsw-20-v0",
  "real-multiplexer-11bit-v0",
  "checkerboard-2D-3div-v0",
];

const GYMNASIUM = `
import gymnasium, random, time
env = gymnasium.make("CartPole-v1")
env.reset(seed=1)
actions = [random.randrange(2) for _ in range(100_000)]
began = time.process_time()
for action in actions:
    _, _, terminated, truncated, _ = env.step(action)
    if terminated or truncated:
        env.reset()
print(len(actions) / (time.process_time() - began) / 1e6)`;

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Millions of steps a CPU second, over 0.2 s of calls to `play`, which returns its steps. */
async function rate(play) {
  const began = cpuSeconds();
  let steps = 0;
  while (cpuSeconds() - began < 0.2) steps += await play();
  return steps / (cpuSeconds() - began) / 1e6;
}

async function medianOf(repeats, measure) {
  const values = [];
  for (let i = 0; i < repeats; i++) values.push(await measure(i));
  return median(values);
}

function randomActions(length, { actionSpace }, random) {
  return Int32Array.from({ length }, () => random.below(actionSpace.n));
}

function batchPlayer(id, count) {
  const [batch, random] = [makeBatch(id, count), new Random(1)];
  // Too many for the branch predictor to learn. At 4096 it is the 256 rows that cartpole.c has.
  const length = Math.min(2 ** 16, 2 ** 20 / count);
  const rows = Array.from({ length }, () => randomActions(count, batch, random));
  batch.reset({ seed: 1 });
  return () => {
    for (let row = 0; row < length; row++) batch.step(rows[row]);
    return length * count;
  };
}

function singlePlayer(id) {
  const environment = make(id);
  const actions = randomActions(2 ** 17, environment, new Random(1));
  environment.reset({ seed: 1 });
  return () => {
    for (let i = 0; i < actions.length; i++) {
      const { terminated, truncated } = environment.step(actions[i]);
      if (terminated || truncated) environment.reset();
    }
    return actions.length;
  };
}

function gymnasiumRate() {
  try {
    return Number(run(process.env.GYMNASIUM_PYTHON ?? "python3", ["-c", GYMNASIUM]));
  } catch {
    return undefined;
  }
}

async function cartPole() {
  const program = buildC("cartpole", "-O3", "-march=native", "bench/baselines/cartpole.c");
  const [batch, single] = [batchPlayer(IDS[0], 4096), singlePlayer(IDS[0])];
  const pairs = [];
  for (let i = 0; i < 7; i++)
    pairs.push([await rate(batch), Number(run(program, []).split(" ")[0])]);
  const [ours, native] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  const comparison = `${figure(ours / native)}x cartpole.c (${native} M)`;
  report("Cart Pole, batch of 4096", `${figure(ours)} M steps/s`, comparison);
  const [alone, peer] = [await medianOf(5, () => rate(single)), gymnasiumRate()];
  const versus = peer
    ? `${figure(alone / peer)}x Gymnasium (${figure(peer)} M)`
    : "for a ratio, set GYMNASIUM_PYTHON to one that has Gymnasium";
  report("Cart Pole, make()", `${figure(alone)} M steps/s`, versus);
}

async function environments() {
  for (const id of IDS) {
    const players = [singlePlayer(id), ...[1, 64, 4096].map((count) => batchPlayer(id, count))];
    const rates = [];
    for (const play of players) rates.push(figure(await medianOf(3, () => rate(play))));
    report(`${id}: make(), 1, 64, 4096`, `${rates.join(", ")} M steps/s`);
  }
}

const TUNED = { ga: true, theta_ga: 50, theta_exp: 50, mu: 0.03, beta: 0.2, epsilon: 0.8 };
const E = { ...TUNED, u_max: 1, explore: 60, exploit: 20 };
const BUCKETS = { bins: "1:1:6:6", bounds: "4.8:0.5:0.41888:3500", rounding: "nearest" };
const G = { ...TUNED, ...BUCKETS, beta: 0.01, gamma: 0.995, epsilon: 0.9, chi: 0 };
const ACS2_CASES = [
  ["E", "corridor-20-v0", E],
  ["F", "grid-20-v0", E],
  ["G", "CartPole-v0", { ...G, explore: 500, exploit: 500 }],
  [
    "D",
    "real-multiplexer-6bit-v0",
    { ...TUNED, chi: 0, u_max: 4, explore: 15_000, alternate: true },
  ],
];

async function acs2() {
  for (const [experiment, id, parameters] of ACS2_CASES) {
    const environment = make(id);
    let seed = 0;
    const play = async () => {
      const learner = new Acs2(environment, { ...parameters, seed: ++seed });
      return (await learn(environment, learner, { steps: Infinity, seed })).steps;
    };
    const speed = await medianOf(5, () => rate(play));
    report(`ACS2, experiment ${experiment}, ${id}`, `${figure(speed)} M steps/s`);
  }
}

/** Training's CPU time until a test of 2,000 inputs, taken every 1,000 steps, is 99% right. */
async function xcsTo99(id, seed) {
  const environment = make(id);
  const learner = new Xcs(environment, { seed, stop_error: 0 });
  let time = 0;
  for (let round = 1; ; round++) {
    const began = cpuSeconds();
    await learn(environment, learner, { steps: 1000, seed: `${seed} ${round}` });
    time += cpuSeconds() - began;
    const test = { episodes: 2000, seed: round };
    const { reward } = await evaluate(make(id), policyOf(learner.model()), test);
    if (reward >= 990) return { time, steps: 1000 * round };
  }
}

async function xcs() {
  for (const bits of [6, 11]) {
    const runs = [];
    for (const seed of [1, 2, 3]) runs.push(await xcsTo99(`real-multiplexer-${bits}bit-v0`, seed));
    const [time, steps] = ["time", "steps"].map((key) => median(runs.map((each) => each[key])));
    report(
      `XCS to 99%, ${bits}-bit real multiplexer`,
      `${figure(time)} s`,
      `${figure(steps)} steps`,
    );
  }
}

async function commands() {
  for (const id of ["grid-100-v0", "CartPole-v1", "real-multiplexer-6bit-v0"]) {
    const time = await seconds(() => tiltyard("judge", id, "builtin:best", "--seed", 1));
    report(`judge ${id} builtin:best`, `${figure(time)} s`);
  }
  const out = `${SCRATCH}/model`;
  const time = await seconds(() => tiltyard("train", "grid-100-v0", "--seed", 1, "--out", out));
  report("train grid-100-v0", `${figure(time)} s`);
}

export default async function learning() {
  for (const part of [cartPole, acs2, xcs, environments, commands]) await part();
}
