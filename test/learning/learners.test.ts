import { describe, expect, test } from "vitest";
import lake from "../../examples/learning/slippery-lake.mjs";
import family from "../../src/contests/learning/contest.ts";
import {
  Acs2,
  Acs2Planner,
  bestLearner,
  describeModel,
  discrete,
  evaluate,
  learn,
  learningContest,
  make,
  policyOf,
  readModel,
  writeModel,
} from "../../src/contests/learning/index.ts";
import { LEARNERS } from "../../src/contests/learning/learners/catalogue.ts";
import { drawSeeds } from "../../src/contests/learning/run.ts";
import { parseAssignments, resolveOptions } from "../../src/core/options.ts";
import { Random } from "../../src/core/random.ts";

/** One trial, played in this process. */
async function trial(contestOrId, entry, given = {}, { seed = 1, recording = false } = {}) {
  const contest = typeof contestOrId === "string" ? family.create(contestOrId) : contestOrId;
  const [name, ...words] = entry.split(",");
  const parameters = resolveOptions(
    contest.builtins[name].parameters ?? {},
    parseAssignments(words),
    "",
  );
  const [outcome] = await contest.play({
    options: resolveOptions(contest.options, given, ""),
    programs: [{ kind: "builtin", name, parameters }],
    world: new Random(`world ${seed}`),
    agent: new Random(`agent ${seed}`),
    recording,
  });
  return { score: outcome.score, ...outcome.metrics, ...outcome.detail };
}

describe("best", () => {
  test("takes a shortest path from every cell of a grid that it has not even finished trying", async () => {
    const environment = make("grid-40-v0");
    const learner = bestLearner(environment, { seed: 1 });
    // Fewer steps than the 6,400 pairs of cell and action: the rules must supply the rest.
    await learn(environment, learner, { steps: 3500, seed: 1 });
    const policy = policyOf(learner.model());
    const detours = [];
    for (let cell = 0; cell < 1599; cell++) {
      const state = [cell % 40, Math.floor(cell / 40)];
      environment.reset({ state });
      const [x, y] = environment.step(policy.act(state)).observation;
      if (x + y !== state[0] + state[1] + 1) detours.push(state);
    }
    expect(detours).toEqual([]);
  });

  test.each([
    ["fsw-40-v0", 2000, { score: 100, steps: 40 }],
    ["corridor-100-v0", 2000, { score: 1000, knowledge: 1 }],
    ["CartPole-v1", 200_000, { score: 500 }],
    ["boolean-multiplexer-6bit-v0", 4000, { score: 1000 }],
  ])("solves %s", async (id, steps, expected) => {
    expect(await trial(id, "best", { steps })).toMatchObject(expected);
  });

  test.each([
    ["real-multiplexer-6bit-v0", 990],
    ["checkerboard-2D-3div-v0", 0.99],
  ])("scores on %s at least %d, and stops early", async (id, least) => {
    const { score, trained } = await trial(id, "best");
    expect(score).toBeGreaterThanOrEqual(least);
    expect(trained).toBeLessThan(40_000);
  });

  test("plans under chance, on a user's environment", async () => {
    const { score } = await trial(lake, "best", { steps: 30_000, episodes: 1000 });
    expect(score).toBeGreaterThan(0.68);
  });
});

describe("published results", () => {
  test("ACS2 knows Corridor-20 in 38 rules, and Grid-20 in 80 with the genetic algorithm", async () => {
    const acs2 = "acs2,beta=0.1,explore=300";
    expect(await trial("corridor-20-v0", acs2, { episodes: 1 })).toMatchObject({
      knowledge: 1,
      population: 38,
    });
    const grid = await trial("grid-20-v0", `${acs2},ga`, { limit: 250, episodes: 1 });
    expect(grid).toMatchObject({ knowledge: 1, population: 80, generalisation: 0.5 });
  });

  test("the genetic algorithm shrinks the population on the 3-bit multiplexer", async () => {
    const acs2 = "acs2,beta=0.1,explore=15000,bins=10";
    const plain = await trial("real-multiplexer-3bit-v0", acs2);
    const bred = await trial("real-multiplexer-3bit-v0", `${acs2},ga`);
    expect(Math.min(plain.knowledge, bred.knowledge)).toBeGreaterThan(0.98);
    expect(bred.population).toBeLessThan(0.75 * plain.population);
  });

  test.each(["v1", "v2"])("AACS2 %s learns the average reward of a chain", async (average) => {
    const entry = `acs2,explore=5000,alternate,beta=0.5,epsilon=0.1,zeta=0.0001,average=${average}`;
    const { steps, exploitSteps, rho } = await trial("fsw-10-v0", entry);
    expect([steps, exploitSteps]).toEqual([10, 10]);
    expect(Math.abs(rho - 9.9)).toBeLessThan(0.5);
  });

  test("rACS learns the checkerboard as well as four bits allow", async () => {
    const entry =
      "racs,ga,explore=7500,alternate,epsilon=0.9,theta_i=0.3,mu=0.2,chi=0.6,mutation_noise=0.25";
    expect((await trial("checkerboard-2D-3div-v0", entry)).score).toBeGreaterThan(0.85);
  });

  test.each(["q-learning", "dyna-q", "xcs,prediction=linear"])(
    "%s solves Corridor-20",
    async (entry) => {
      expect((await trial("corridor-20-v0", entry, { steps: 20_000 })).score).toBe(1000);
    },
  );
});

test("ACS2 keeps no two equal rules, and honours u_max and max_rules", async () => {
  const environment = make("boolean-multiplexer-6bit-v0");
  const learner = new Acs2(environment, { ga: true, u_max: 2, max_rules: 60, seed: 1 });
  await learn(environment, learner, { steps: 5000, seed: 1 });
  const { rules } = learner.model();
  const keys = rules.map(({ condition, action, effect }) =>
    JSON.stringify([condition, action, effect]),
  );
  expect(new Set(keys).size).toBe(rules.length);
  expect(rules.length).toBeLessThanOrEqual(60);
  const unchanging = rules.map(
    ({ condition, effect }) => condition.filter((codes, i) => codes && !effect[i]).length,
  );
  expect(Math.max(...unchanging)).toBe(2);
});

describe.each(Object.keys(LEARNERS))("%s", (name) => {
  test.each(["grid-5-v0", "CartPole-v0", "checkerboard-2D-3div-v0"])(
    "on %s, a saved model plays the same, and neither playing nor more training changes it",
    async (id) => {
      const environment = make(id);
      const learner = LEARNERS[name].create(environment, { seed: 1 });
      await learn(environment, learner, { steps: 400, seed: 1 });
      const model = learner.model();
      const text = writeModel(model);
      const play = (played) => evaluate(environment, policyOf(played, 2), { episodes: 3, seed: 3 });
      expect(await play(readModel(text))).toEqual(await play(model));
      expect(writeModel(learner.model())).toBe(text);
      await learn(environment, learner, { steps: 100 });
      expect(writeModel(model)).toBe(text);
      expect(describeModel(model)).not.toMatch(/NaN|undefined/);
    },
  );

  test("recording a curve changes no result, and the recorded episode replays", async () => {
    const options = { steps: 700, episodes: 1, limit: 60 };
    const {
      curve,
      actions,
      portrait: _,
      ...recorded
    } = await trial("grid-5-v0", name, options, {
      recording: true,
    });
    expect(recorded).toEqual(await trial("grid-5-v0", name, options));
    expect(curve.at(-1)).toMatchObject({ trained: recorded.trained, reward: recorded.score });
    const environment = make("grid-5-v0", { limit: 60 });
    environment.reset({ seed: drawSeeds(new Random("world 1")).evaluation });
    const steps = [...actions].map((action) => environment.step(Number(action)));
    expect([steps.length, steps.at(-1).reward]).toEqual([recorded.steps, recorded.score]);
  });
});

test("a player whose answers are awaited trains and plays as a prompt one does", async () => {
  const results = [];
  for (const wrap of [(action) => action, async (action) => action]) {
    const environment = make("grid-5-v0");
    const learner = new Acs2Planner(environment, { seed: 1 });
    const player = { act: (seen) => wrap(learner.act(seen)), learn: (step) => learner.learn(step) };
    const trained = await learn(environment, player, { steps: 300, seed: 1 });
    const policy = policyOf(learner.model());
    const evaluation = await evaluate(
      environment,
      { act: (seen) => wrap(policy.act(seen)) },
      { episodes: 5, seed: 1 },
    );
    results.push([trained, evaluation]);
  }
  expect(results[1]).toEqual(results[0]);
  expect(results[0]).toMatchObject([{ steps: 300 }, { reward: 1000 }]);
});

test("a policy that loops where there is no limit is cut off", async () => {
  const evaluation = await evaluate(
    make("corridor-5-v0", { limit: 0 }),
    { act: () => 0 },
    { episodes: 1 },
  );
  expect(evaluation).toMatchObject({ reward: 0, steps: 200_000 });
});

describe("a user's environment", () => {
  const good = { observation: [1], reward: 1, terminated: false };
  const own = (changes) =>
    learningContest({
      id: "mine",
      make: () => ({
        observationSpace: discrete([2]),
        actionSpace: { n: 2 },
        stepLimit: 3,
        reset: () => ({ observation: [0] }),
        step: () => good,
        ...changes,
      }),
    });

  test("is cut off at its step limit", async () => {
    expect(await trial(own({}), "best", { steps: 50 })).toMatchObject({ score: 3, steps: 3 });
  });

  test.each([
    [{ observationSpace: [2] }, /observationSpace must be/],
    [{ stepLimit: undefined }, /stepLimit must be/],
    [{ reset: () => [0] }, /reset must return \{ observation \}/],
    [{ step: () => ({ ...good, observation: [2] }) }, /returned 2 for feature 0/],
    [{ step: () => ({ ...good, reward: Number.NaN }) }, /reward NaN/],
    [{ step: () => ({ observation: [1], reward: 1, done: true }) }, /must return terminated/],
    [{ step: () => null.x }, /mine: step threw TypeError.*learners.test/],
  ])("with %o is told what is wrong", async (changes, message) => {
    await expect(async () => trial(own(changes), "best", { steps: 5 })).rejects.toThrow(message);
  });
});
