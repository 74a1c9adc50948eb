import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { exportPage, train, view } from "../../dist/index.js";
import { formatNumber } from "../../src/core/format.ts";
import { AWKWARD_NAMES, DICE, editJson, keptRun, readJson } from "../analysis/support.ts";
import { scratch, testWith } from "../support/index.ts";

const test = testWith("chromium");
const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];

let browser = null;
const faults = [];
const cleanUps = [];

afterEach(async () => {
  for (const close of cleanUps.splice(0)) await close();
  expect(faults.splice(0)).toEqual([]);
});
afterAll(() => browser?.close());

async function open(url, settings = {}) {
  const executablePath = () => execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser ??= await chromium.launch({ executablePath: executablePath(), args: FLAGS });
  const page = await browser.newPage(settings);
  cleanUps.unshift(() => page.close());
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(url);
  return page;
}

async function served(run, settings) {
  const viewer = await view({ run });
  cleanUps.push(viewer.close);
  return open(viewer.url, settings);
}

async function exported(request) {
  const file = join(scratch(), "run.html");
  writeFileSync(file, await exportPage(request));
  return open(pathToFileURL(file).href, { offline: true });
}

const shows = (locator, expected) =>
  expect.poll(() => locator.textContent(), { timeout: 20_000 }).toMatch(expected);
const pixels = (page) => page.locator("#match canvas").evaluate((canvas) => canvas.toDataURL());
const caption = (page, section = "#match") => page.locator(`${section} .caption span`).first();

const SMALL = { steps: 1500, episodes: 10 };

for (const [contest, entry, options, firstCaption] of [
  ["forage", "builtin:bands", {}, /^Move 0 of 13,107: 0 grain, 0 game$/],
  ["plants", "examples/plants/field.gdp", {}, /^Year 1 of 200, step 0 of 40$/],
  ["intentions", "builtin:round-robin", { trees: 8 }, /^Tick \d+: 0 of 8 goals, next/],
  ["corridor-20-v0", "builtin:acs2", SMALL, /^Episode 1 of 10, step 0/],
  ["grid-5-v0", "builtin:q-learning", SMALL, /^Episode 1 of 10, step 0/],
  ["fsw-5-v0", "builtin:acs2", SMALL, /^Episode 1 of 10, step 0/],
  ["CartPole-v0", "builtin:best", SMALL, /^Episode 1 of 10, step 0/],
  ["real-multiplexer-6bit-v0", "builtin:best", SMALL, /^Episode 1 of 10: class/],
  ["checkerboard-2D-3div-v0", "builtin:racs", SMALL, /^Episode 1 of 10: class/],
]) {
  test(`${contest} replays offline to the judged score, and scrubs there and back`, async () => {
    const run = await keptRun({ contest, entries: [entry], trials: 2, options });
    const page = await exported({ run });
    const worst = Math.min(...readJson(run, "results.json").results[0].scores);
    expect(await page.locator("#replayed").textContent()).toBe(formatNumber(worst));
    await page.waitForFunction(() => document.querySelector("#match canvas").ariaLabel);
    const last = await pixels(page);
    await page.locator("#match [type=range]").fill("0");
    await shows(caption(page), firstCaption);
    expect((await pixels(page)) === last).toBe(false);
    await page.keyboard.press("End");
    await expect.poll(async () => (await pixels(page)) === last).toBe(true);
  });
}

test("the board, the instances, the keys and the gene box work on a narrow dark screen", async () => {
  const run = await keptRun({
    contest: "plants",
    entries: ["examples/plants/field.gdp"],
    trials: 3,
  });
  const { results, instances } = readJson(run, "results.json");
  const page = await served(run, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  const names = (section) => page.locator(`${section} .pick`).allTextContents();
  expect(await names("#leaderboard")).toEqual(results.map(({ entry }) => entry));

  const { entry, scores } = results[2];
  await page.locator("#leaderboard .pick").nth(2).click();
  await shows(page.locator("#match h2"), entry);
  const order = [0, 1, 2].sort((a, b) => scores[a] - scores[b]);
  expect(await names("#instances")).toEqual(order.map((round) => instances[round]));
  await page.locator("#instances .pick").last().click();
  await page.reload();
  await shows(page.locator("#replayed"), String(scores[order[2]]));

  for (const [key, expected] of [
    ["Home", /Year 1 of 200, step 0 /],
    ["ArrowRight", /Year 1 of 200, step 1 /],
    ["Shift+ArrowRight", /Year 1 of 200, step 40 /],
    ["ArrowRight", /Year 2 of 200, step 1 /],
  ]) {
    await page.keyboard.press(key);
    await shows(caption(page), expected);
  }
  for (const key of ["+", "+", "+", "Space"]) await page.keyboard.press(key);
  await shows(caption(page), /Year ([4-9]|\d\d+) of 200, step 40/);
  expect(await page.locator("#match select").inputValue()).toBe("8");

  await page.getByLabel("Gene", { exact: true }).fill("UX");
  await shows(page.locator("#playground .problem"), /has "X" as letter 2/);
  await page.getByLabel("Gene", { exact: true }).fill("rs".repeat(10));
  await page.locator("#playground [type=range]").press("End");
  await shows(caption(page, "#playground"), /11 cells, 10 seeds/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});

test("the replayed score is worked out, and not copied from the results", async () => {
  const run = await keptRun({ contest: "forage", entries: ["builtin:bands"], trials: 1 });
  const [score] = readJson(run, "results.json").results[0].scores;
  editJson(run, "results.json", ({ results }) => results[0].scores[0]++);
  const page = await served(run);
  await shows(page.locator(".scores"), `judged ${score + 1} · replayed ${score}differs`);
});

test("a contest without a drawing has its board and logs, and names stay text", async () => {
  const entries = AWKWARD_NAMES.map((name, i) => ({
    name,
    entry: { path: "a.txt", text: `${-i}` },
  }));
  const run = await keptRun({ contest: DICE, entries });
  for (const page of [await served(run), await exported({ run })]) {
    expect(await page.locator("#leaderboard .pick").allTextContents()).toEqual(AWKWARD_NAMES);
    await shows(page.locator("#match pre"), /^rolled \d+/);
    await shows(page.locator("#match"), /has no replay/);
    expect(await page.locator("img").count()).toBe(0);
  }
});

test("a training folder shows its curves", async () => {
  const out = scratch();
  await train({ contest: "corridor-20-v0", method: "acs2", evaluations: 500, seed: 1, out });
  const page = await served(out);
  expect(
    await page.getByRole("img", { name: /reward.*knowledge/ }).getAttribute("height"),
  ).not.toBe("0");
});
