// The viewer in Chromium, and the commands that read a run. Needs `chromium` on the PATH.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { judge, Random } from "../../dist/index.js";
import { figure, median, report, run, SCRATCH, seconds, tiltyard } from "../tools.mjs";

const SCRUBS = 40;
const random = new Random("view");
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const milliseconds = (...values) => `${values.map((value) => Math.round(value)).join(" / ")} ms`;

function genes(count) {
  const text = times(count, (i) => `gene${i} ${times(20, () => random.pick("UDLRS")).join("")}`);
  return [{ path: "field.gdp", text: text.join("\n") }];
}

const copies = (count, entry) => times(count, (i) => ({ name: `entry${i}`, entry }));
const forager = { path: "bands.c", text: readFileSync("examples/forage/bands.c", "utf8") };

const RUNS = {
  "plants, 100 genes": { contest: "plants", entries: genes(100) },
  "plants, 1,000 genes": { contest: "plants", entries: genes(1000), trials: 10 },
  "forage, 100 entries": { contest: "forage", entries: copies(100, forager) },
  "intentions, 100 entries": { contest: "intentions", entries: copies(100, "builtin:fifo") },
  "intentions, 300 goals": {
    contest: "intentions",
    entries: ["builtin:fifo"],
    options: { trees: 300 },
  },
  "Cart Pole, 100 entries": {
    contest: "CartPole-v1",
    entries: copies(100, "builtin:q-learning"),
    options: { steps: 5000 },
  },
};

/** By the page's own clock: from navigation until the board is painted, and until the replay is. */
async function firstView(page, url) {
  await page.addInitScript(() => {
    window.replayedAt = new Promise((done) => {
      const afterPaint = () =>
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
      const check = () => document.querySelector("#match canvas[aria-label]") && afterPaint();
      new MutationObserver(check).observe(document, { subtree: true, attributes: true });
    });
    // The page is empty until its script has made the board.
    window.boardAt = new Promise((done) => {
      new PerformanceObserver((paints) => {
        const [paint] = paints.getEntriesByName("first-contentful-paint");
        if (paint) done(paint.startTime);
      }).observe({ type: "paint" });
    });
  });
  await page.goto(url);
  return page.evaluate(() => Promise.all([window.boardAt, window.replayedAt]));
}

/** Each time runs from the slider's event until the new frame's pixels can be read. */
function scrub(page, shares) {
  return page.evaluate(async (places) => {
    const [slider, canvas] = ["[type=range]", "canvas"].map((part) =>
      document.querySelector(`#match ${part}`),
    );
    const taken = [];
    for (const share of places) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      slider.value = Math.round(share * slider.max);
      slider.dispatchEvent(new Event("input"));
      await new Promise((done) => setTimeout(done));
      canvas.getContext("2d").getImageData(0, 0, 1, 1);
      taken.push(performance.now() - start);
    }
    return taken;
  }, shares);
}

async function measure(browser, label, out) {
  const start = performance.now();
  const server = spawn(process.execPath, ["dist/cli.cjs", "view", out]);
  const page = () => browser.newPage({ viewport: { width: 1400, height: 900 } });
  try {
    const url = String(await once(server.stdout, "data")).trim();
    const started = performance.now() - start;
    const served = await page();
    report(
      `${label}: command / board / replay`,
      milliseconds(started, ...(await firstView(served, url))),
    );
    const taken = await scrub(
      served,
      times(SCRUBS, () => random.uniform()),
    );
    report("  a scrub, median / worst", milliseconds(median(taken), Math.max(...taken)));
    await served.close();
  } finally {
    server.kill();
  }
  const file = `${out}.html`;
  tiltyard("view", out, "--export", file);
  const offline = await page();
  const size = `${figure(readFileSync(file).length / 1e6)} MB`;
  report(
    "  exported: board / replay",
    milliseconds(...(await firstView(offline, pathToFileURL(file).href))),
    size,
  );
  await offline.close();
}

export default async function suite() {
  const executablePath = run("which", ["chromium"]).trim();
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  const browser = await chromium.launch({ executablePath, args });
  try {
    for (const [i, [label, request]] of Object.entries(RUNS).entries()) {
      const out = join(SCRATCH, `view${i}`);
      const judging = await seconds(() => judge({ ...request, seed: "view", out }));
      await measure(browser, label, out);
      const commands = [
        ["picture", out, "--out", `${out}.png`],
        ["compare", out, out],
        ["verify", out],
      ];
      const taken = [];
      for (const words of commands) taken.push(1000 * (await seconds(() => tiltyard(...words))));
      report(
        "  picture / compare / verify",
        milliseconds(...taken),
        `judging ${milliseconds(1000 * judging)}`,
      );
    }
  } finally {
    await browser.close();
  }
}
