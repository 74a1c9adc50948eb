// What every contest in the registry must do. A new contest is covered by its registry line.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { generate, judge, listContests } from "../dist/index.js";
import { scratch } from "./support/index.ts";

const contests = await listContests();
const manual = readdirSync("docs/contests")
  .map((page) => readFileSync(join("docs/contests", page), "utf8"))
  .join("\n");

/** Small settings for the options and parameters that set how long a contest takes. */
const QUICK = { steps: 2000, trees: 5 };
const quickOptions = (contest) =>
  Object.fromEntries(Object.entries(QUICK).filter(([key]) => key in contest.options));

/** A family's sizes share their code, so one of each is played. */
const played = [
  ...new Map(
    contests.toReversed().map((contest) => [contest.id.replace(/\d+/g, ""), contest]),
  ).values(),
];

const scoresOf = (run) =>
  run.results.map(({ entry, rank, scores, verdicts }) => ({ entry, rank, scores, verdicts }));

test.each(contests)("$id is declared in full and documented", (contest) => {
  expect(contest.summary).toMatch(/\w/);
  expect(contest.trials).toBeGreaterThan(0);
  expect(contest.builtins).toHaveProperty("best");
  const builtins = Object.values(contest.builtins);
  for (const specs of [contest.options, ...builtins.map((builtin) => builtin.parameters ?? {})]) {
    for (const option of Object.values(specs))
      expect(option.parse(String(option.default))).toBe(option.default);
  }
  const names = [...Object.keys(contest.options), ...Object.keys(contest.builtins)];
  expect(names.filter((name) => !new RegExp(`\`(builtin:)?${name}[\`=]`).test(manual))).toEqual([]);
});

describe.each(played)("$id", (contest) => {
  const quickest = "random" in contest.builtins ? ["random"] : ["best"];
  const request = {
    contest: contest.id,
    entries: quickest.map((name) => `builtin:${name}`),
    trials: 3,
    seed: "conformance",
    options: quickOptions(contest),
  };

  test("every built-in plays, and the same with any number of workers", async () => {
    const all = {
      ...request,
      trials: 2,
      entries: Object.keys(contest.builtins).map((name) => `builtin:${name}`),
    };
    const run = await judge({ ...all, workers: 1 });
    for (const { scores, verdicts } of run.results) {
      expect(scores.filter(Number.isFinite)).toHaveLength(2);
      expect(verdicts.filter((verdict) => verdict !== "ok")).toEqual([]);
    }
    expect(scoresOf(await judge({ ...all, workers: 3 }))).toEqual(scoresOf(run));
  });

  test("more trials extend a run, and a kept run opens with the same result", async () => {
    const out = scratch();
    const run = await judge({ ...request, out });
    expect(await judge({ ...request, out })).toEqual(JSON.parse(JSON.stringify(run)));
    expect((await judge({ ...request, trials: 1 })).results[0].scores).toEqual(
      run.results[0].scores.slice(0, 1),
    );
  });

  if (contest.instances) {
    test("generated files play as the instances generated from the seed do", async () => {
      const out = scratch();
      await generate({ ...request, count: 3, out });
      expect(scoresOf(await judge({ ...request, instances: [out], trials: 1 }))).toEqual(
        scoresOf(await judge(request)),
      );
    });
  }
});
