import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { generate, verify } from "../../dist/index.js";
import { hashOf } from "../../src/files/hash.ts";
import { scratch, testWith, tiltyard } from "../support/index.ts";
import { DICE, edit, editJson, keptRun } from "./support.ts";

const runs = {};
beforeAll(async () => {
  const maps = scratch();
  await generate({ contest: "forage", count: 2, seed: 1, out: maps });
  runs.forage = await keptRun({
    contest: "forage",
    entries: ["builtin:billiard"],
    instances: [maps],
  });
  runs.plants = await keptRun({
    contest: "plants",
    entries: ["examples/plants/field.gdp"],
    trials: 2,
  });
  runs.intentions = await keptRun({
    contest: "intentions",
    entries: ["builtin:fifo"],
    trials: 2,
    options: { trees: 5 },
  });
  runs.learning = await keptRun({
    contest: "grid-5-v0",
    entries: ["builtin:best"],
    trials: 2,
    options: { steps: 500 },
  });
});

function copyOf(name) {
  const folder = scratch();
  cpSync(runs[name], folder, { recursive: true });
  return folder;
}

/** Passes the entry off as a program that would fail if it were started. */
function asProgram(run) {
  const program = { kind: "source", files: {}, build: "exit 1", run: "exit 1" };
  edit(run, "entries.jsonl", (line) => `${JSON.stringify({ ...JSON.parse(line), program })}\n`);
  editJson(run, "run.json", ({ entries }) => Object.assign(entries[0], { hash: hashOf(program) }));
  return run;
}

const check = (run, more = {}) => verify({ run, workers: 1, ...more });
const messagesOf = async (run) =>
  (await check(run)).problems.map(({ message }) => message).join("\n");
const firstOutcome = (change) => (run) =>
  editJson(run, "outcomes.jsonl", (line) => change(line.outcomes[0]));

test.each([
  ["forage", 2],
  ["plants", 20],
  ["intentions", 2],
  ["learning", 2],
])("an untouched %s run is verified", async (name, played) => {
  expect(await check(runs[name])).toEqual({ verified: true, played, replayed: 0, problems: [] });
});

test.each([
  [
    "a score",
    "plants",
    firstOutcome((outcome) => outcome.score++),
    /example on trial0001.*playing it again gives/,
  ],
  [
    "a verdict",
    "forage",
    firstOutcome((outcome) => Object.assign(outcome, { score: 0, verdict: "timeout" })),
    /recorded 0 \(timeout\)/,
  ],
  ["a metric", "learning", firstOutcome((outcome) => outcome.metrics.steps--), /other metrics/],
  [
    "the moves",
    "forage",
    firstOutcome(({ detail }) => Object.assign(detail, { moves: "m".repeat(13107) })),
    /moves give 0/,
  ],
  [
    "the results",
    "plants",
    (run) => editJson(run, "results.json", ({ results }) => results[1].score++),
    /results.json does not follow/,
  ],
  [
    "the table",
    "forage",
    (run) => edit(run, "scores.csv", (text) => text.replace(",ok", "1,ok")),
    /scores.csv:2/,
  ],
  [
    "the seed",
    "plants",
    (run) => editJson(run, "run.json", (stored) => Object.assign(stored, { seed: "2" })),
    /playing it again/,
  ],
  [
    "a gene",
    "plants",
    (run) => edit(run, "entries.jsonl", (text) => text.replace("RRRRS", "LLLLS")),
    /the entry runner/,
  ],
  [
    "a source",
    "forage",
    (run) => edit(run, "entries.jsonl", (text) => text.replace("return", "return ")),
    /the entry billiard/,
  ],
  [
    "a map",
    "forage",
    (run) => edit(run, "instances/map0002.food.txt", (text) => text.replace("0", "1")),
    /the instance map0002/,
  ],
  ["a lost map", "forage", (run) => rmSync(join(run, "instances/map0001.food.txt")), /missing/],
  [
    "a lost match",
    "forage",
    (run) => edit(run, "outcomes.jsonl", (text) => text.replace(/.*\n/, "")),
    /lacks 1 match/,
  ],
])("altering %s is found", async (_, name, alter, finding) => {
  const run = copyOf(name);
  alter(run);
  expect(await messagesOf(run)).toMatch(finding);
});

test.each([
  ["forage", ({ detail }) => detail.start.x++, /not the one that the seed gives/],
  ["intentions", ({ detail }) => detail.recording.moves.pop(), /moves still to make/],
  [
    "learning",
    ({ detail }) => Object.assign(detail, { actions: detail.actions.slice(0, -1) }),
    /ends before/,
  ],
])(
  "a program's %s scores are checked from its record, and it is not run",
  async (name, spoil, why) => {
    const run = asProgram(copyOf(name));
    expect(await check(run)).toEqual({ verified: true, played: 0, replayed: 2, problems: [] });
    firstOutcome((outcome) => outcome.score++)(run);
    expect(await messagesOf(run)).toMatch(/its recorded moves give/);
    firstOutcome(spoil)(run);
    expect(await messagesOf(run)).toMatch(why);
  },
);

test("a program's tie-break is checked from its record too", async () => {
  const run = asProgram(copyOf("learning"));
  firstOutcome((outcome) => outcome.metrics.steps--)(run);
  expect(await messagesOf(run)).toMatch(/give another steps/);
});

testWith("bwrap", "python3")("the run of a real program is verified from its record", async () => {
  const entries = ["examples/starters/intentions/entry.py"];
  const run = await keptRun({ contest: "intentions", entries, trials: 1, options: { trees: 3 } });
  expect(await check(run)).toEqual({ verified: true, played: 0, replayed: 1, problems: [] });
});

test("a contest's module is loaded only when the user names it", async () => {
  const run = await keptRun({ contest: DICE, entries: ["builtin:best"] });
  expect(await check(run, { contest: DICE })).toMatchObject({ verified: true, played: 5 });
  const planted = scratch({
    "c.mjs": 'import fs from "node:fs"; fs.mkdirSync(new URL("ran", import.meta.url));',
  });
  editJson(run, "run.json", (stored) => Object.assign(stored, { contest: join(planted, "c.mjs") }));
  await expect(check(run)).rejects.toThrow(/Give its module with --contest/);
  expect(existsSync(join(planted, "ran"))).toBe(false);
});

test("the command exits with 0 or 3", async () => {
  const run = copyOf("intentions");
  expect(await tiltyard(["verify", run])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("is verified"),
  });
  firstOutcome((outcome) => outcome.score++)(run);
  expect(await tiltyard(["verify", run])).toMatchObject({
    status: 3,
    stdout: expect.stringContaining("NOT verified"),
  });
});
