import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test, vi } from "vitest";
import { judge } from "../../dist/index.js";
import { scratch, startTiltyard, tiltyard } from "../support/index.ts";

const DICE = resolve("test/fixtures/dice.mjs");
const text = (...path) => readFileSync(join(...path), "utf8");
const journalLines = (out) =>
  existsSync(join(out, "outcomes.jsonl")) ? text(out, "outcomes.jsonl").split("\n").length - 1 : 0;
const waitFor = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

test("a run folder holds the settings, hashes, scores, logs and results", async () => {
  const out = join(scratch(), "run");
  const run = await judge({
    contest: DICE,
    entries: [{ path: "two.txt", text: "2" }],
    trials: 2,
    seed: 9,
    out,
  });
  const [first, second] = run.results[0].scores;
  expect(JSON.parse(text(out, "run.json"))).toMatchObject({
    format: "tiltyard-run",
    version: 1,
    contest: "dice",
    seed: "9",
    trials: 2,
    options: { pause: 0 },
    entries: [{ name: "two", hash: expect.stringMatching(/^[0-9a-f]{64}$/) }],
  });
  expect(text(out, "scores.csv")).toBe(
    `division,entry,instance,score,verdict,reason\nall,two,trial0001,${first},ok,\nall,two,trial0002,${second},ok,\n`,
  );
  expect(text(out, "logs/two/trial0002.log")).toContain(`rolled ${second}`);
  expect(JSON.parse(text(out, "results.json"))).toEqual(run);
  expect(readdirSync(out).sort()).toEqual([
    "entries.jsonl",
    "logs",
    "outcomes.jsonl",
    "results.json",
    "run.json",
    "scores.csv",
  ]);
});

test.each(["SIGINT", "SIGKILL"])(
  "a run ended by %s resumes, with its drawn seed, to the unbroken result",
  async (signal) => {
    const out = join(scratch(), "run");
    const command = ["judge", DICE, "builtin:best", "--trials=60", "--set=pause=40", "--json"];
    const { child, done } = startTiltyard([...command, "--out", out]);
    await waitFor(() => expect(journalLines(out)).toBeGreaterThan(3));
    child.kill(signal);
    expect((await done).status).toBe(signal === "SIGINT" ? 130 : null);
    expect(journalLines(out)).toBeLessThan(60);
    appendFileSync(join(out, "outcomes.jsonl"), '{"division":"all","inst');
    const resumed = await tiltyard([...command, "--out", out]);
    expect(resumed.stderr).toMatch(/Resuming/);
    expect(journalLines(out)).toBe(60);
    const unbroken = join(scratch(), "run");
    const fresh = await tiltyard([
      ...command,
      "--seed",
      JSON.parse(resumed.stdout).seed,
      "--out",
      unbroken,
    ]);
    expect(resumed.stdout).toBe(fresh.stdout);
    expect(text(out, "scores.csv")).toBe(text(unbroken, "scores.csv"));
  },
);

test("a folder with another run, or other files, is refused and left alone", async () => {
  const out = join(scratch(), "run");
  const request = { contest: DICE, entries: [{ path: "a.txt", text: "1" }], seed: 1, out };
  await judge(request);
  const before = text(out, "results.json");
  for (const [change, message] of [
    [{ seed: 2 }, "its seed is 1, not 2"],
    [{ trials: 6 }, "its number of trials is 5, not 6"],
    [{ options: { pause: 1 } }, "its option pause is 0, not 1"],
    [{ entries: [{ path: "a.txt", text: "2" }] }, "its entry a had other contents"],
    [{ entries: [...request.entries, "builtin:best"] }, "it has no entry best"],
    [{ out: scratch({ "thesis.tex": "" }) }, "not empty"],
  ]) {
    await expect(judge({ ...request, ...change })).rejects.toThrow(message);
  }
  expect(text(out, "results.json")).toBe(before);
  writeFileSync(
    join(out, "run.json"),
    text(out, "run.json").replace('"version": 1', '"version": 2'),
  );
  await expect(judge(request)).rejects.toThrow(/newer Tiltyard/);
});

test("a name stays text in the spreadsheet, the terminal and the file system", async () => {
  const gene = "DSUDSUSUSLRSLDSDUSRS";
  const cwd = scratch({ "f.csv": `"=1+1",${gene}\n\x1b[2J,${gene}`, "...txt": "1" });
  const { stdout } = await tiltyard(["judge", "plants", "f.csv", "--trials=1", "--out=a"], { cwd });
  expect(stdout).not.toContain("\x1b");
  expect(text(cwd, "a/scores.csv")).toContain(`"'=1+1"`);
  await tiltyard(["judge", DICE, "./...txt", "--trials=1", "--out=b"], { cwd });
  expect(readdirSync(join(cwd, "b/logs"))).toEqual([expect.stringMatching(/^__~[0-9a-f]{8}$/)]);
});

test("a folder in use is refused", async () => {
  const out = scratch({ "run.lock": String(process.pid) });
  const { status, stderr } = await tiltyard(["judge", DICE, "builtin:best", "--out", out]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`process ${process.pid} is using`)]);
});
