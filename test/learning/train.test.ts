import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { judge, loadContest, readModel, train } from "../../dist/index.js";
import { parseDuration } from "../../src/train/duration.ts";
import { scratch, startTiltyard, tiltyard } from "../support/index.ts";

const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const filesOf = (folder) =>
  ["model.json", "rules.txt", "curves.csv"].map((name) => read(folder, name));
const corridor = { contest: "corridor-20-v0", method: "acs2,beta=0.2", seed: 1, evaluations: 4000 };

test("train writes a model that is an entry, its rules and its curves", async () => {
  const out = join(scratch(), "walker");
  const words = [
    "corridor-20-v0",
    "--method",
    "acs2,beta=0.2",
    "--evaluations",
    "4000",
    "--seed",
    "1",
  ];
  const { status, stdout } = await tiltyard(["train", ...words, "--out", out, "--json"]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    evaluations: 4000,
    figures: { score: 1000, knowledge: 1 },
  });
  expect(read(out, "rules.txt")).toMatch(/^18 +1 +19 +1 +1000 /m);
  const curve = read(out, "curves.csv").trim().split("\n");
  expect(curve[0]).toBe(
    "trained,episodes,reward,steps,knowledge,population,reliable,generalisation",
  );
  expect(curve.at(-1)).toMatch(/^4000,\d+,1000,[\d.]+,1,38,/);
  const entries = [out, join(out, "model.json")];
  const { results } = await judge({ contest: "corridor-20-v0", entries, trials: 1, workers: 1 });
  expect(results).toMatchObject([
    { entry: "model", score: 1000 },
    { entry: "walker", score: 1000 },
  ]);
});

test.each(["acs2,ga", "acs2-planner", "xcs", "cross-entropy"])(
  "a resumed run of %s equals an unbroken one",
  async (method) => {
    const [whole, broken] = [scratch(), scratch()];
    const request = { contest: "CartPole-v0", method, seed: 4, options: { episodes: 5 } };
    await train({ ...request, evaluations: 1500, out: whole });
    await train({ ...request, evaluations: 777, out: broken });
    expect(filesOf(broken)).not.toEqual(filesOf(whole));
    await train({ contest: "CartPole-v0", evaluations: 1500, out: broken, resume: true });
    expect(filesOf(broken)).toEqual(filesOf(whole));
  },
);

test("time limits a run in place of the step budget", async () => {
  const result = await train({
    contest: "grid-5-v0",
    time: 0.1,
    options: { steps: 10 },
    out: scratch(),
  });
  expect(result.evaluations).toBeGreaterThan(10);
  expect(result.seconds).toBeGreaterThanOrEqual(0.1);
});

test("Ctrl-C leaves the model so far", async () => {
  const out = scratch();
  const { child, done } = startTiltyard(["train", "grid-5-v0", "--time", "1h", "--out", out]);
  await vi.waitUntil(() => existsSync(join(out, ".lock")), { timeout: 60_000 });
  child.kill("SIGINT");
  expect(await done).toMatchObject({ status: 130, stderr: expect.stringMatching(/--resume/) });
  expect(readModel(read(out, "model.json")).kind).toBe("table");
  expect(existsSync(join(out, ".lock"))).toBe(false);
});

test("nothing is overwritten or lost", async () => {
  const [out, other] = [scratch(), scratch({ "model.json": "mine" })];
  await expect(train({ ...corridor, out: other, resume: true })).rejects.toThrow(/not empty/);
  await train({ ...corridor, out });
  const before = filesOf(out);
  await expect(train({ ...corridor, out })).rejects.toThrow(/Add --resume/);
  const resume = (changes) => train({ ...corridor, out, resume: true, ...changes });
  await expect(resume({ seed: 2 })).rejects.toThrow(/has seed 1, not 2/);
  await expect(resume({ method: "acs2" })).rejects.toThrow(/has beta 0.2, not 0.05/);
  await expect(resume({ contest: "grid-5-v0" })).rejects.toThrow(/has contest corridor-20-v0/);
  const stop = new AbortController();
  await expect(resume({ signal: stop.signal, onNote: () => stop.abort() })).rejects.toThrow(
    /abort/,
  );
  await resume({ evaluations: 10 });
  expect(filesOf(out)).toEqual(before);
});

test.each([
  [{ method: "xsc" }, /Did you mean xcs/],
  [{ method: "acs2,beta=2" }, /beta must be a number from 0 to 1/],
  [{ method: "acs2,bins=2:2" }, /bins has 2 numbers/],
  [{ time: "10m" }, /not both/],
  [{ time: "10", evaluations: undefined }, /like 30s/],
  [{ against: ["builtin:best"] }, /without opponents/],
])("%o is refused, and writes nothing", async (changes, message) => {
  const out = scratch();
  await expect(train({ ...corridor, ...changes, out })).rejects.toThrow(message);
  expect(readdirSync(out)).toEqual([]);
});

test("durations", () => {
  expect(["90s", "10m", "1.5h", "1h 30min", "2 Minutes", 0.5].map(parseDuration)).toEqual([
    90, 600, 5400, 5400, 120, 0.5,
  ]);
  for (const bad of ["", "0s", "-1m", "5ms", "m"])
    expect(() => parseDuration(bad)).toThrow(/time must be/);
});

describe("a damaged model", () => {
  const rule = {
    condition: [[0, 0]],
    action: 1,
    effect: [null],
    quality: 1,
    reward: 1,
    numerosity: 1,
    experience: 1,
  };
  const encoding = { low: [0], high: [1], bins: [2], rounding: "floor" };
  const model = {
    format: "tiltyard-model",
    version: 1,
    kind: "anticipatory",
    actions: 2,
    encoding,
    rules: [rule],
  };

  test.each([
    [{ format: undefined }, /not a model/],
    [{ version: 2 }, /version must be the number 1, not "2"/],
    [{ kind: "forest" }, /kind must be one of/],
    [
      { rules: [rule, { ...rule, action: 2 }] },
      /rules\[1\].action must be a whole number from 0 to 1/,
    ],
    [{ rules: [{ ...rule, condition: [[1, 0]] }] }, /condition\[0\] must be low, then high/],
    [{ rules: [{ ...rule, effect: [] }] }, /effect must have 1 items, not 0/],
    [{ kind: "table", states: [0, 1], values: [1, 2, null] }, /values must have 4 items/],
    [{ kind: "table", states: [0, 0], values: [1, 2, 3, 4] }, /states must be/],
    [
      {
        kind: "linear",
        weights: [
          [1, 2],
          [1, 2, 3],
        ],
      },
      /weights\[1\] must have 2/,
    ],
    [{ actions: 3 }, /is for 1 feature and 3 actions, but corridor-20-v0 has 1 feature and 2/],
  ])("with %o is refused", async (changes, message) => {
    const file = { path: "m.json", text: JSON.stringify({ ...model, ...changes }) };
    const contest = await loadContest("corridor-20-v0");
    expect(() => contest.entryFormat.read(file, () => {})).toThrow(message);
  });
});
