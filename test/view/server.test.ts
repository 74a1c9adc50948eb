import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { exportPage, view } from "../../dist/index.js";
import { DICE, keptRun } from "../analysis/support.ts";
import { scratch, startTiltyard, testWith, tiltyard } from "../support/index.ts";

const SEED = "a-secret-seed";
let [run, viewer, root] = [];

beforeAll(async () => {
  const entries = ["mine", "rival"].map((name, i) => ({
    path: `${name}.txt`,
    text: `${i}77700000`,
  }));
  run = await keptRun({ contest: DICE, entries, seed: SEED });
  viewer = await view({ run });
  root = new URL(viewer.url).pathname;
});
afterAll(() => viewer.close());

/** Unlike `fetch`, this sends a path as it is. */
async function ask(path, more = {}) {
  const { hostname, port } = new URL(viewer.url);
  const [response] = await once(request({ hostname, port, path, ...more }).end(), "response");
  return { status: response.statusCode, body: await text(response) };
}

testWith("ss")("the server listens on loopback alone", async () => {
  const { port } = new URL(viewer.url);
  const sockets = execFileSync("ss", ["-Hltn", `sport = :${port}`], { encoding: "utf8" });
  expect(
    sockets
      .trim()
      .split("\n")
      .map((line) => line.split(/\s+/)[3]),
  ).toEqual([`127.0.0.1:${port}`]);
});

test("it answers only its own name, and only reads", async () => {
  expect(await ask(`${root}match/0/0/4`)).toMatchObject({
    status: 200,
    body: expect.stringContaining("rolled"),
  });
  expect((await ask(root, { headers: { host: "elsewhere.invalid" } })).status).toBe(403);
  expect((await ask(root, { method: "POST" })).status).toBe(405);
  for (const path of ["/", "/front"]) expect((await ask(path)).status).toBe(404);
});

test.each([
  "run.json",
  "../run.json",
  "..%2f..%2frun.json",
  "match/0/0/5",
  "match/0/-1/0",
  "entry/0",
  "instance/0",
  "constructor",
  "__proto__/0",
])("%s is not served", async (key) => {
  expect((await ask(root + key)).status).toBe(404);
});

test("a link that leads out of the run is not followed", async () => {
  const log = join(run, "logs/rival/trial0002.log");
  rmSync(log);
  symlinkSync(join(scratch({ private: "not for the page" }), "private"), log);
  expect(await ask(`${root}match/0/0/1`)).toEqual({
    status: 500,
    body: expect.stringContaining("outside the run"),
  });
  await expect(exportPage({ run })).rejects.toThrow(/outside the run/);
  rmSync(log);
});

test("a page for some entries holds nothing of the others, and not the seed", async () => {
  const [all, own] = [await exportPage({ run }), await exportPage({ run, entries: ["mine"] })];
  for (const secret of [SEED, '"rival"', "177700"]) {
    expect([all.includes(secret), own.includes(secret)]).toEqual([true, false]);
  }
  expect(own).toMatch(/"rank":2,"entry":"mine"/);
  const field = await keptRun({
    contest: "plants",
    entries: ["examples/plants/field.gdp"],
    trials: 1,
  });
  const page = await exportPage({ run: field, entries: ["runner"] });
  expect(["RRRRSRSRSRSRSRSRSRSR", "ULDRSULDRS"].map((gene) => page.includes(gene))).toEqual([
    true,
    false,
  ]);
});

test("the command serves until Ctrl-C, or exports without overwriting", async () => {
  const { child, output, done } = startTiltyard(["view", run]);
  await once(child.stdout, "data");
  expect((await fetch(output.stdout.trim())).status).toBe(200);
  child.kill("SIGINT");
  expect((await done).status).toBe(0);

  const file = join(scratch({ "run.html": "mine" }), "run.html");
  expect((await tiltyard(["view", run, "--export", file])).status).toBe(2);
  expect(readFileSync(file, "utf8")).toBe("mine");
  expect((await tiltyard(["view", run, "--export", file, "--force"])).status).toBe(0);
  expect(readFileSync(file, "utf8")).toMatch(/^<!doctype html>/);
  await expect(view({ run, port: new URL(viewer.url).port })).rejects.toThrow(/cannot be used/);
});
