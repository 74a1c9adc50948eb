import { expect, test } from "vitest";
import { judge, learningContest, make } from "../../dist/index.js";
import { byEntry } from "../support/index.ts";

test("a user's learner takes parameters, learns, and is ranked beside the built-in ones", async () => {
  const request = {
    contest: "examples/learning/sarsa.mjs",
    entries: ["builtin:sarsa", "builtin:sarsa,rate=0", "builtin:best"],
    options: { steps: 30_000, episodes: 20 },
    trials: 2,
    seed: 1,
  };
  const run = await judge(request);
  const { sarsa, "sarsa,rate=0": idle, best } = byEntry(run);
  expect(sarsa).toMatchObject({ score: 1000, trained: 30_000 });
  expect(sarsa.steps).toBeLessThan(2 * best.steps);
  expect(idle.steps).toBeGreaterThan(10 * best.steps);
  expect(await judge({ ...request, workers: 1 })).toEqual(run);
});

test("a learner or an option may not take a name that is in use", () => {
  const own = { id: "mine", make: () => make("grid-5-v0") };
  expect(() => learningContest({ ...own, learners: { xcs: {} } })).toThrow(/called xcs/);
  expect(() => learningContest({ ...own, options: { "time-limit": {} } })).toThrow(
    /called time-limit/,
  );
});
