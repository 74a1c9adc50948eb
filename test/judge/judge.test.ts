import { join, resolve } from "node:path";
import { expect, test, vi } from "vitest";
import { generate, judge, listContests, registerContest } from "../../dist/index.js";
import { withinCpuLimit } from "../../src/entries/cpu-limit.ts";
import { byEntry, scratch } from "../support/index.ts";

const DICE = resolve("test/fixtures/dice.mjs");
const names = async (entries) =>
  Object.keys(byEntry(await judge({ contest: DICE, entries, trials: 1 }))).sort();
const processOf = ({ log }) => Number(/process (\d+)/.exec(log)[1]);

test("a user's contest can be registered, listed and judged by its id", async () => {
  expect(await registerContest(DICE)).toBe("dice");
  expect((await listContests()).at(-1).id).toBe("dice");
  expect(
    (await judge({ contest: "dice", entries: ["builtin:best"] })).results[0].scores,
  ).toHaveLength(5);
});

test("a drawn seed is too long to guess, and repeats the run", async () => {
  const request = { contest: DICE, entries: ["builtin:best"] };
  const run = await judge(request);
  expect(run.seed).toMatch(/^[0-9a-f]{32}$/);
  expect(await judge({ ...request, seed: run.seed })).toEqual(run);
  expect((await judge(request)).results).not.toEqual(run.results);
});

test("entries are named by file or folder, and namesakes are told apart", async () => {
  const root = scratch({
    "class/ann/entry.txt": "1",
    "class/bo/x.txt": "1",
    "class/bo/README.txt": "",
    "v1/e.txt": "1",
    "v2/e.txt": "2",
    "two/a.TXT": "1",
    "two/b.txt": "1",
    "two/.c.txt": "",
  });
  const at = (...paths) => paths.map((path) => join(root, path));
  expect(await names(at("class"))).toEqual(["ann", "bo"]);
  expect(await names(at("two"))).toEqual(["a", "b"]);
  expect(await names(at("v1/e.txt", "v2/e.txt"))).toEqual(["v1/e", "v2/e"]);
  expect(await names(["builtin:best", "builtin:best"])).toEqual(["best", "best (2)"]);
});

test("files are read as Windows saves them", async () => {
  const text = "\uFEFFann DSUDSUSUSLRSLDSDUSRS\r\nbö RRRRSRSRSRSRSRSRSRSR\r\n";
  const root = scratch({
    "8.txt": text,
    "16.txt": Buffer.from(text, "utf16le"),
    "mac.txt": text.replaceAll("\n", ""),
  });
  for (const file of ["8.txt", "16.txt", "mac.txt"]) {
    const run = await judge({ contest: "plants", entries: [join(root, file)], trials: 1 });
    expect(run.results.map((result) => result.entry)).toEqual(["ann", "bö"]);
  }
});

test("a worker that is killed costs no job", async () => {
  const request = {
    contest: DICE,
    entries: ["builtin:best"],
    trials: 30,
    seed: 1,
    options: { pause: 10 },
  };
  const seen = new Set();
  const run = await judge({
    ...request,
    workers: 1,
    onOutcome(outcome) {
      if (seen.size === 0) process.kill(processOf(outcome), "SIGKILL");
      seen.add(processOf(outcome));
    },
  });
  expect(seen.size).toBe(2);
  expect(run).toEqual(await judge(request));
});

test("aborting ends the run and its workers", async () => {
  const controller = new AbortController();
  let worker = 0;
  const onOutcome = (outcome) => {
    worker = processOf(outcome);
    controller.abort();
  };
  const run = judge({
    contest: DICE,
    entries: ["builtin:best"],
    trials: 9999,
    options: { pause: 50 },
    signal: controller.signal,
    onOutcome,
  });
  await expect(run).rejects.toMatchObject({ name: "AbortError" });
  await vi.waitFor(() => expect(() => process.kill(worker, 0)).toThrow(), 10_000);
});

test("time spent off the processor is not charged", () => {
  const sleep = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
  expect(withinCpuLimit(0.2, sleep)).toBe("timed-out");
  const spin = () => {
    for (;;);
  };
  expect(withinCpuLimit(0.05, spin)).toBeUndefined();
});

test("repeats of an instance do not narrow the interval as new instances would", async () => {
  const out = scratch();
  await generate({ contest: "forage", count: 3, seed: 1, out, options: { start: "9,9" } });
  const request = {
    contest: "forage",
    entries: ["builtin:billiard"],
    instances: [out],
    options: { start: "9,9" },
  };
  const [once, often] = [await judge(request), await judge({ ...request, trials: 2 })];
  expect(often.instances.slice(0, 3)).toEqual(["map0001", "map0001#2", "map0002"]);
  expect(often.results[0].interval).toEqual(once.results[0].interval);
});
