import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { judge, Random, train } from "../../dist/index.js";
import { varyGene } from "../../src/contests/plants/training/variation.ts";
import { byEntry, scratch, startTiltyard, testWith } from "../support/index.ts";

const SMALL = "population=8,islands=2,trials=1,rounds=2,validation=2,test=4,interval=2,migration=2";
const METHODS = { forage: `primitive,${SMALL}`, plants: `evolve,${SMALL}` };
const ENTRIES = { forage: ["entry.c", "entry.pdf"], plants: ["entry.gdp"] };

const read = (folder, name) => readFileSync(join(folder, name), "latin1");

describe.each(["forage", "plants"])("%s", (contest) => {
  const request = { contest, method: METHODS[contest], seed: "a */ b", evaluations: 200 };
  const files = [...ENTRIES[contest], "logbook.jsonl"];

  test("a resumed run on two workers equals an unbroken one on one, and is an entry", async () => {
    const [whole, parts] = [scratch(), scratch()];
    const result = await train({ ...request, out: whole, workers: 1 });
    await train({ ...request, out: parts, evaluations: 60, workers: 1 });
    await train({ contest, out: parts, evaluations: 200, workers: 2, resume: true });
    expect(readdirSync(whole)).toEqual([...files, "training.checkpoint"]);
    for (const name of files) expect(read(parts, name), name).toBe(read(whole, name));
    expect(read(whole, files[0])).toContain(`--evaluations ${result.evaluations} `);
    const rows = read(whole, "logbook.jsonl").trim().split("\n").map(JSON.parse);
    expect(rows.flatMap(Object.values).every(Number.isFinite)).toBe(true);
    const { results } = await judge({ contest, entries: [whole], trials: 1, workers: 1 });
    expect(results.map(({ verdicts }) => verdicts)).toEqual([["ok"]]);
  });
});

test.skipIf(process.platform === "win32")("Ctrl-C leaves the best entry so far", async () => {
  const out = scratch();
  const words = ["train", "forage", "--method", METHODS.forage, "--time=1h", "--out", out];
  const { child, output, done } = startTiltyard([...words, "--workers=1"], { detached: true });
  await expect.poll(() => output.stderr, { timeout: 60_000 }).toMatch(/generation \d+, validation/);
  // A terminal signals the whole group, workers included.
  process.kill(-child.pid, "SIGINT");
  const { status, stdout } = await done;
  expect(status).toBe(130);
  expect(stdout).toMatch(/score +\d/);
  expect(read(out, "entry.c")).toContain("int Next_Move(");
  expect(read(out, "entry.pdf")).toMatch(/^%PDF/);
});

testWith("pdftotext")("the paper has the program, the designed parts and the test", async () => {
  const out = scratch();
  const method = `assisted,${SMALL}`;
  const { figures } = await train({ contest: "forage", method, evaluations: 60, seed: 1, out });
  const text = String(execFileSync("pdftotext", ["-layout", join(out, "entry.pdf"), "-"]));
  const firstTerm = /of the score:\n \* +(.*)/.exec(read(out, "entry.c"))[1];
  for (const part of [firstTerm, "Fitness", "Evolutionary process", "visits to the cell"]) {
    expect(text).toContain(part);
  }
  expect(Number(/Mean score +([\d.]+)/.exec(text)[1])).toBeCloseTo(figures.score, 0);
});

test("a best response beats the field that it was given, and is declared evolved", async () => {
  const out = scratch();
  const field = "examples/plants/field.gdp";
  const method = "evolve,population=24,islands=1,trials=1,rounds=3,validation=6,test=2,interval=3";
  await train({ contest: "plants", method, against: [field], evaluations: 1200, seed: 1, out });
  const text = read(out, "entry.gdp");
  expect(text).toMatch(/^[UDLRS]{20} evolved$/m);
  const entries = [field, { path: "response.gdp", text }];
  const run = await judge({ contest: "plants", entries, trials: 40, seed: 1, workers: 1 });
  expect(byEntry(run).response.rank).toBe(1);
});

test("a changed gene is still a gene", () => {
  const gene = fc.stringMatching(/^[UDLRS]{20}$/);
  const isGene = (parent, mate, seed) =>
    /^[UDLRS]{20}$/.test(varyGene(parent, mate, new Random(seed)));
  fc.assert(fc.property(gene, gene, fc.integer(), isGene), { seed: 1, numRuns: 1000 });
});
