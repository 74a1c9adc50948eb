// A class submits in one instant to a host in a process of its own, while others keep loading pages.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { organise, Random } from "../../dist/index.js";
import { figure, report, SCRATCH } from "../tools.mjs";

const PAGES = ["/", "/me", "/practice", "/rules"];
const PAGES_A_SECOND = 40;
const JUDGING_SECONDS = 5;

const random = new Random(1);
const FORAGER = readFileSync("examples/forage/bands.c", "utf8");
const PAPER = `%PDF-1.4\n${"x".repeat(200_000)}`;
const ENTRIES = {
  plants: () => ({
    text: Array.from({ length: 20 }, () => "UDLRS"[(random.bits() >>> 0) % 5]).join(""),
    kind: "evolved",
  }),
  // Each source differs, so each is compiled.
  forage: (i) => ({
    entry: new File([`${FORAGER}\nint entrant = ${i};\n`], "entry.c"),
    paper: new File([PAPER], "paper.pdf"),
  }),
};

// In a thread of its own, so that sending the uploads does not delay its clock. It asks at a fixed
// rate without waiting for answers, so a stall shows in every request that meets it.
const READER = `
const { parentPort, workerData: { url, tokens, pages, pause } } = require("node:worker_threads");
let turn = 0;
setInterval(async () => {
  const headers = { Authorization: "Bearer " + tokens[turn % tokens.length] };
  const [at, start] = [Date.now(), performance.now()];
  const response = await fetch(url + pages[turn++ % pages.length], { headers });
  await response.text();
  parentPort.postMessage({ at, milliseconds: performance.now() - start, ok: response.ok });
}, pause);`;

function spread(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => figure(sorted[Math.ceil(share * sorted.length) - 1]);
  return [`${at(0.95)} ms`, `median ${at(0.5)}, worst ${at(1)}, of ${sorted.length}`];
}

async function upload(url, token, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(`${url}/api/submissions`, { method: "POST", headers, body });
  if (!response.ok) throw new Error(await response.text());
  await response.json();
}

async function rush(contest, count) {
  const folder = join(SCRATCH, `${contest}-${count}`);
  mkdirSync(folder);
  // More practice than usual, so that judging lasts through the whole measurement.
  writeFileSync(join(folder, "contest.yaml"), `contest: ${contest}\npractice-trials: 100\n`);
  const organiser = await organise(folder);
  const csv = ["name", ...Array.from({ length: count }, (_, i) => `Student ${i}`)].join("\n");
  const tokens = organiser.act({ action: "roster", csv }).tokens.map(({ token }) => token);
  const server = spawn(process.execPath, ["dist/cli.cjs", "host", folder, "--port=0"], {
    stdio: ["ignore", "pipe", "pipe"],
  });
  const url = String(await once(server.stdout, "data")).trim();
  const workerData = { url, tokens, pages: PAGES, pause: 1000 / PAGES_A_SECOND };
  const reader = new Worker(READER, { eval: true, workerData });
  const loads = [];
  reader.on("message", (load) => loads.push(load));
  try {
    await sleep(1000);
    const start = Date.now();
    await Promise.all(tokens.map((token, i) => upload(url, token, ENTRIES[contest](i))));
    const acknowledged = Date.now();
    await sleep(1000 * JUDGING_SECONDS);
    await reader.terminate();
    server.kill("SIGKILL");
    // Its workers share its output, so this waits for them too.
    server.stderr.resume();
    await once(server, "close");

    const { entrants, waiting } = organiser.overview();
    const kept = entrants.filter(({ submissions }) => submissions === 1).length;
    if (kept !== count) throw new Error(`Only ${kept} of ${count} submissions were kept.`);
    if (waiting === 0 || loads.some(({ ok }) => !ok)) throw new Error("The load was not as meant.");
    const between = (from, to) =>
      loads.filter(({ at }) => at >= from && at <= to).map(({ milliseconds }) => milliseconds);
    const label = `${contest}, ${count} at once:`;
    report(
      `${label} last receipt`,
      `${figure(acknowledged - start)} ms`,
      `${kept} kept after a kill`,
    );
    report(`${label} p95 page, amid uploads`, ...spread(between(start, acknowledged)));
    report(`${label} p95 page, while judging`, ...spread(between(acknowledged, Infinity)));
  } finally {
    await reader.terminate();
    server.kill("SIGKILL");
    organiser.close();
  }
}

export default async function host() {
  for (const contest of Object.keys(ENTRIES)) {
    for (const count of [60, 600]) await rush(contest, count);
  }
}
