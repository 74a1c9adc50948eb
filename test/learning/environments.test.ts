import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { discretise, ENVIRONMENT_IDS, make, makeBatch } from "../../src/contests/learning/index.ts";
import { Random } from "../../src/core/random.ts";
import { referenceStep } from "./reference.ts";

const IDS = [
  ...ENVIRONMENT_IDS,
  "corridor-2-v0",
  "grid-2-v0",
  "fsw-1-v0",
  "checkerboard-3D-5div-v0",
];
const laneOf = (values, lane, count) => [...values].filter((_, at) => at % count === lane);
const distance = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

function stepFrom(id, state, action, options = {}) {
  const environment = make(id, options);
  environment.reset({ state });
  return environment.step(action);
}

describe.each(IDS)("%s", (id) => {
  const tolerance = id.startsWith("CartPole") ? 1e-14 : 0;

  test("plays as the plain rules do, within its declared space, and as a batch of one", () => {
    const [environment, batch, random] = [make(id), makeBatch(id, 1), new Random(id)];
    const { low, high } = environment.observationSpace;
    let state = environment.reset({ seed: 5 }).observation;
    const [played, batched, wanted, faults] = [
      [state],
      [[...batch.reset({ seed: 5 }).observations]],
      [],
      [],
    ];
    for (let i = 0; i < 300; i++) {
      const action = random.below(environment.actionSpace.n);
      const { observation, reward, terminated, truncated } = environment.step(action);
      const expected = referenceStep(id, state, action);
      if (distance(observation, expected.observation) > tolerance) faults.push([state, action]);
      if (observation.some((value, f) => value < low[f] || value > high[f]))
        faults.push(observation);
      state = terminated || truncated ? environment.reset().observation : observation;
      played.push([...state, reward, terminated]);
      wanted.push([...state, expected.reward, expected.terminated]);
      const step = batch.step(Int32Array.of(action));
      batched.push([...step.observations, step.rewards[0], step.terminated[0] === 1]);
    }
    expect(faults).toEqual([]);
    expect(played.slice(1).join("\n")).toBe(wanted.join("\n"));
    expect(batched.join("\n")).toBe(played.join("\n"));
  });
});

test.each([
  ["corridor-6-v0", 7, { limit: 5 }],
  ["grid-3-v0", 4, { limit: 6 }],
  ["fsw-4-v0", 3, { limit: 6 }],
  ["CartPole-v1", 7, { limit: 15 }],
  ["CartPole-90deg-v1", 6, { limit: 45 }],
  ["real-multiplexer-6bit-v0", 5, {}],
  ["checkerboard-2D-3div-v0", 12, {}],
])("each lane of a batch of %s is a single environment that restarts", (id, count, options) => {
  const [batch, random] = [makeBatch(id, count, options), new Random(1)];
  const { observations } = batch.reset({ seed: 2 });
  const singles = Array.from({ length: count }, () => make(id, options));
  const restart = (lane) => singles[lane].reset({ state: laneOf(observations, lane, count) });
  for (const lane of singles.keys()) restart(lane);
  const endings = new Set();
  for (let i = 0; i < 150; i++) {
    const actions = Int32Array.from(singles, () => random.below(batch.actionSpace.n));
    const step = batch.step(actions);
    for (const [lane, single] of singles.entries()) {
      const [terminated, truncated] = [step.terminated[lane] === 1, step.truncated[lane] === 1];
      const last = terminated || truncated ? step.finalObservations : step.observations;
      const observation = laneOf(last, lane, count);
      const expected = { observation, reward: step.rewards[lane], terminated, truncated };
      expect(single.step(actions[lane])).toEqual(expected);
      if (terminated || truncated) restart(lane);
      if (terminated || truncated) endings.add(terminated);
    }
  }
  expect(endings.size).toBe("limit" in options ? 2 : 1);
});

test("Cart Pole follows its equations at any angle", () => {
  const value = (bound) => fc.double({ min: -bound, max: bound, noNaN: true });
  const states = fc.tuple(value(3), value(4), fc.oneof(value(0.3), value(20)), value(4));
  fc.assert(
    fc.property(states, fc.nat(1), (state, action) => {
      const expected = referenceStep("CartPole-v1", state, action).observation;
      return distance(stepFrom("CartPole-v1", state, action).observation, expected) < 1e-14;
    }),
    { numRuns: 2000 },
  );
});

test("so does a batch, and a cart's neighbours make no difference to it", () => {
  const states = [
    [0, 1, 2, -1],
    [1, 0, 0.1, 2],
    [0, 0, -0.4, 15],
    [0, 0, 0.05, 1],
  ];
  const batch = makeBatch("CartPole-v1", 4);
  batch.reset({ states });
  const { observations, finalObservations, terminated } = batch.step([1, 1, 1, 1]);
  const lanes = states.map((_, i) =>
    laneOf(terminated[i] ? finalObservations : observations, i, 4),
  );
  expect(lanes).toEqual(states.map((state) => stepFrom("CartPole-v1", state, 1).observation));
});

test("Cart Pole from rest, worked out by hand, and its two angles", () => {
  const { observation } = stepFrom("CartPole-v0", [0, 0, 0, 0], 1);
  expect(distance(observation, [0, 8 / 41, 0, -12 / 41])).toBeLessThan(1e-15);
  const leaning = [0, 0, (13 * Math.PI) / 180, 0];
  expect(stepFrom("CartPole-v0", leaning, 1).terminated).toBe(true);
  expect(stepFrom("CartPole-15deg-v0", leaning, 1).terminated).toBe(false);
  expect(stepFrom("CartPole-v0", leaning, 1, { "max-angle": 14 }).terminated).toBe(false);
});

test("edges: the threshold is not above itself, and 0.6 starts the fourth of five cells", () => {
  expect(stepFrom("real-multiplexer-3bit-v0", [0.5, 0.5, 0.9], 0).reward).toBe(1000);
  expect(stepFrom("real-multiplexer-3bit-v0", [0.5, 0.1, 0.3], 1, { threshold: 0.2 }).reward).toBe(
    1000,
  );
  expect(stepFrom("checkerboard-2D-5div-v0", [0.6, 0], 0).observation).toEqual([0.6, 0, 1]);
  expect(stepFrom("checkerboard-2D-2div-v0", [0.7, 0.7], 1).reward).toBe(1);
  expect(stepFrom("checkerboard-2D-2div-v0", [0.2, 0.7], 1).reward).toBe(0);
});

test("the step limits truncate, and reaching the goal on the last step does not", () => {
  const limits = ["corridor-20-v0", "grid-5-v0", "CartPole-v0", "CartPole-v1", "fsw-5-v0"];
  expect(limits.map((id) => make(id).stepLimit)).toEqual([200, 2000, 200, 500, Infinity]);
  const ending = (state) => stepFrom("corridor-5-v0", state, 1, { limit: 1 });
  expect(ending([0])).toMatchObject({ terminated: false, truncated: true });
  expect(ending([3])).toMatchObject({ terminated: true, truncated: false });
});

test("starts are uniform over all but the goal", () => {
  const { observations } = makeBatch("grid-3-v0", 8000).reset({ seed: 1 });
  const counts = new Array(9).fill(0);
  for (let lane = 0; lane < 8000; lane++)
    counts[observations[lane] + 3 * observations[8000 + lane]]++;
  expect(counts.pop()).toBe(0);
  expect(distance(counts, new Array(8).fill(1000))).toBeLessThan(120);
  const cells = makeBatch("corridor-4-v0", 100).reset({ seed: 1 }).observations;
  expect(new Set(cells)).toEqual(new Set([0, 1, 2]));
  const carts = makeBatch("CartPole-v1", 1000).reset({ seed: 1 }).observations;
  expect(Math.max(...carts)).toBeCloseTo(0.05, 3);
  expect(Math.min(...carts)).toBeCloseTo(-0.05, 3);
});

describe("state", () => {
  const future = (environment) =>
    Array.from({ length: 40 }, () => {
      const step = environment.step(1);
      return [step, (step.terminated || step.truncated) && environment.reset()];
    });
  const batchFuture = (batch) =>
    Array.from({ length: 20 }, () => structuredClone(batch.step([1, 0, 1]))).map(
      ({ observations, truncated }) => [observations, truncated],
    );

  test("a clone and a snapshot keep the state, the step count and the random stream", () => {
    const environment = make("CartPole-v1", { limit: 7 });
    environment.reset({ seed: 3 });
    environment.step(0);
    const [clone, snapshot] = [environment.clone(), JSON.stringify(environment.getState())];
    const expected = future(environment);
    expect(future(clone)).toEqual(expected);
    environment.setState(JSON.parse(snapshot));
    expect(future(environment)).toEqual(expected);
  });

  test("so do a batch's", () => {
    const batch = makeBatch("CartPole-v1", 3, { limit: 7 });
    batch.reset({ seed: 3 });
    batch.step([0, 0, 1]);
    const [clone, snapshot] = [batch.clone(), JSON.stringify(batch.getState())];
    const expected = batchFuture(batch);
    expect(batchFuture(clone)).toEqual(expected);
    batch.setState(JSON.parse(snapshot));
    expect(batchFuture(batch)).toEqual(expected);
  });

  test("resetting a batch clears its step counts", () => {
    const batch = makeBatch("corridor-9-v0", 1, { limit: 2 });
    batch.reset({ states: [[0]] });
    batch.step([0]);
    batch.reset({ states: [[0]] });
    expect([batch.step([0]).truncated[0], batch.step([0]).truncated[0]]).toEqual([0, 1]);
  });

  test("changing an observation does not change the world", () => {
    const [environment, batch] = [make("corridor-9-v0"), makeBatch("corridor-9-v0", 1)];
    environment.reset({ state: [2] }).observation[0] = 7;
    batch.reset({ states: [[2]] }).observations[0] = 7;
    expect([environment.step(1).observation[0], batch.step([1]).observations[0]]).toEqual([3, 3]);
  });
});

describe("mistakes", () => {
  test.each([2, -1, 0.5, Number.NaN, "1", undefined, 2 ** 32])(
    "the action %s changes nothing",
    (bad) => {
      const [environment, batch] = [make("CartPole-v1"), makeBatch("CartPole-v1", 5)];
      environment.reset();
      batch.reset();
      const before = [environment.getState(), batch.getState()];
      expect(() => environment.step(bad)).toThrow(/whole number from 0 to 1/);
      expect(() => batch.step([0, 0, 0, 0, bad])).toThrow(/actions\[4\]/);
      expect([environment.getState(), batch.getState()]).toEqual(before);
    },
  );

  test("a bad action is found in any lane of an Int32Array", () => {
    for (const id of ["CartPole-v1", "grid-5-v0"]) {
      const batch = makeBatch(id, 11);
      batch.reset();
      for (let lane = 0; lane < 11; lane++) {
        const actions = new Int32Array(11).with(lane, lane % 2 ? -1 : batch.actionSpace.n);
        expect(() => batch.step(actions)).toThrow(`actions[${lane}]`);
      }
      expect(() => batch.step(new Int32Array(10))).toThrow(/list of 11, not 10/);
    }
  });

  test("a step outside an episode", () => {
    const environment = make("real-multiplexer-3bit-v0");
    expect(() => environment.step(0)).toThrow(/no episode has begun/);
    environment.reset();
    environment.step(0);
    expect(() => environment.step(0)).toThrow(/has ended. Call reset/);
    expect(() => makeBatch("grid-5-v0", 1).step([0])).toThrow(/Call reset/);
  });

  test.each([
    [() => make("Cartpole-v1"), /Did you mean CartPole-v1/],
    [() => make("corridor-1-v0"), /length must be from 2/],
    [() => make("real-multiplexer-7bit-v0"), /Use 3, 6, 11/],
    [() => make("grid-5-v0", { limt: 3 }), /Did you mean limit/],
    [() => make("grid-5-v0").reset(1), /as in \{ seed: 1 \}/],
    [() => makeBatch("grid-5-v0", 1).reset({ state: [0, 0] }), /Did you mean states/],
    [() => make("grid-5-v0").setState([0, 0]), /call reset\(\{ state \}\)/],
    [() => makeBatch("grid-5-v0", 0), /size must be a whole number/],
    [() => make("grid-5-v0").reset({ state: [4, 4] }), /is the goal/],
    [
      () => make("grid-5-v0").reset({ state: [5, 0] }),
      /state\[0\] must be a whole number from 0 to 4/,
    ],
    [() => make("CartPole-v1").reset({ state: [0, 0, 0] }), /length 4, not 3/],
    [() => make("CartPole-v1").reset({ state: [0, Number.NaN, 0, 0] }), /state\[1\]/],
    [() => discretise(make("CartPole-v1"), { bins: [2, 2] }), /each of the 4 features/],
  ])("%s", (mistake, message) => expect(mistake).toThrow(message));
});

test("discretise makes equal bins, or buckets that round ties to even", () => {
  const binned = discretise(make("real-multiplexer-3bit-v0"), { bins: 10 });
  expect(binned.observationSpace).toEqual({
    kind: "discrete",
    low: [0, 0, 0, 0],
    high: [9, 9, 9, 9],
  });
  expect(binned.reset({ state: [0.09, 0.5, 0.99] }).observation).toEqual([0, 5, 9, 0]);
  expect(binned.step(0)).toMatchObject({ observation: [0, 5, 9, 9], reward: 1000 });
  const options = { bins: [1, 4, 6, 6], bounds: [4.8, 0.5, 0.41888, 3500], rounding: "nearest" };
  const bucketed = discretise(make("CartPole-v0"), options);
  expect(bucketed.reset({ state: [2, 0, 0, 0] }).observation).toEqual([0, 2, 2, 2]);
  expect(bucketed.reset({ state: [2, -9, 0.2, 0.01] }).observation).toEqual([0, 0, 4, 3]);
});
