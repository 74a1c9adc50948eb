import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { generate, judge, practiceLogs, submit, verify } from "../../dist/index.js";
import { byEntry, scratch, testWith, tiltyard } from "../support/index.ts";
import { GENES, hosted, PDF, PLANTS, until } from "./support.ts";

const source = (name) => readFileSync(`examples/forage/${name}.c`, "utf8");
const rowsOf = (csv) => Papa.parse(csv.trim(), { header: true }).data;

test("forage: C with a paper, an import, a mark, a dropped map and the exports", async () => {
  const contest = await hosted("contest: forage\npractice-trials: 1\nfinal-trials: 3\n", {
    "in/Bob B_17_assignsubmission_file_/billiard.c": source("billiard"),
    "in/Bob B_17_assignsubmission_file_/report.pdf": PDF,
    "in/=Cy.c": source("billiard"),
    "in/Di.pdf": PDF,
  });
  const ada = await contest.join("Ada");
  const [entry, paper] = [new File([source("bands")], "bands.c"), new File([PDF], "how.pdf")];
  expect((await ada.send({ entry })).json.error).toContain("a PDF that describes how");
  expect((await ada.send({ entry, paper: entry })).json.error).toContain("is not a PDF");
  const broken = await ada.enter({ entry: new File(["int x = ;"], "bad.c"), paper });
  expect(broken).toMatchObject({ state: "rejected", messages: expect.stringContaining("bad.c:1") });
  const script = await ada.enter({ entry: new File(["pass"], "entry.py"), paper });
  expect(script).toMatchObject({ state: "rejected", messages: "This contest takes a C file." });
  const { practice, receipt } = await ada.enter({ entry, paper, share: "true" });

  const examples = unzipSync((await contest.guest("/downloads/examples.zip")).bytes);
  const bands = { contest: "forage", entries: ["examples/forage/bands.c"], workers: 1 };
  const atHome = await judge({ ...bands, instances: [scratch(examples)], seed: "practice" });
  expect(practice.score).toBe(atHome.results[0].score);

  const folder = join(contest.folder, "in");
  expect(await contest.importFolder({ folder })).toMatchObject([
    { entrant: "=Cy", isNew: true },
    { entrant: "Bob B", isNew: true },
    { problem: "0 entries have this name." },
  ]);
  expect((await contest.importFolder({ folder })).some(({ isNew }) => isNew)).toBe(false);
  await contest.finals();
  contest.act({ action: "mark", entrant: "Ada", mark: "87,5" });
  expect(() => contest.act({ action: "drop", instance: "map2", reason: "x" })).toThrow("map0002");
  contest.act({ action: "drop", instance: "map0002", reason: "no food" });
  contest.act({ action: "disqualify", entrant: "=Cy", reason: "copied" });
  expect(() => contest.act({ action: "publish" })).toThrow("still being judged");
  await contest.judged();
  contest.act({ action: "publish" });
  expect(() => contest.act({ action: "extend", until: "2999-01-01" })).toThrow("seed is public");

  const results = (await contest.guest("/api/results")).json;
  const { scores } = byEntry(await judge({ ...bands, seed: results.seed, trials: 3 })).bands;
  const score = (scores[0] + scores[2]) / 2;
  expect(results).toMatchObject({ instances: ["map0001", "map0003"], dropped: ["map0002"] });
  expect(rowsOf(contest.gradebook())).toMatchObject([
    { name: "'=Cy", status: "disqualified: copied", score: "" },
    {
      name: "Ada",
      status: "judged",
      score: String(score),
      mark: "87.5",
      receipt,
      submissions: "1",
    },
    { name: "Bob B", status: "judged" },
  ]);
  const checked = await verify({ run: join(contest.folder, "data/finals/2"), workers: 1 });
  expect(checked.problems).toEqual([]);
  expect(
    contest
      .auditLog()
      .map(({ action }) => action)
      .join(" "),
  ).toBe("seed import import close finals judged mark drop disqualify judged publish");

  const site = join(contest.folder, "site");
  await contest.exportSite(site);
  expect(readdirSync(join(site, "entries"))).toEqual([receipt]);
  expect(readdirSync(join(site, "entries", receipt)).sort()).toEqual([
    "bands.c",
    "paper.pdf",
    "replay.html",
  ]);
  expect(readFileSync(join(site, "index.html"), "utf8")).toMatch(/Evolutionary quality.*87\.5/s);
  await expect(contest.exportSite(site)).rejects.toThrow("not empty");
});

testWith("bwrap", "python3")("intentions: consent, times, logs, and a sandbox", async () => {
  const settings =
    "contest: intentions\npractice-trials: 1\nfinal-instances: own\noptions:\n  trees: 3\n";
  const contest = await hosted(settings, { "own/broken.xml": "<oops" });
  await generate({
    contest: "intentions",
    count: 1,
    options: { trees: 3 },
    seed: 1,
    out: join(contest.folder, "own"),
  });
  const [ada, spy] = [await contest.join("Ada"), await contest.join("Spy")];
  const starter = scratch(unzipSync((await contest.guest("/downloads/starter-python.zip")).bytes));
  await expect(submit({ ...ada, entry: starter })).rejects.toThrow("licensed for academic use");
  const winner = await submit({ ...ada, entry: starter, consent: true });
  expect(winner.practice.score).toBeGreaterThan(0);
  expect(winner.practice.seconds).toBeGreaterThan(0);

  const data = JSON.stringify(join(contest.folder, "data"));
  const prying = scratch({
    "entry.py": `import os, sys\nprint("sees", os.path.exists(${data}), file=sys.stderr)\n`,
  });
  const { receipt } = await submit({ ...spy, entry: prying, consent: true });
  expect(await practiceLogs({ ...spy, receipt })).toEqual({ forest0001: "sees False\n" });

  contest.act({ action: "close" });
  contest.act({ action: "finals" });
  expect(await until(() => contest.overview().fault)).toContain("broken.xml");
  contest.act({ action: "drop", instance: "broken", reason: "unreadable" });
  await contest.judged();
  contest.act({ action: "publish" });
  // Times differ from play to play, so they tell a match that was kept from one played again.
  const secondsAfter = async (action) => {
    if (action) contest.act(action);
    if (action) await contest.judged();
    return contest.overview().results.divisions[0].standings[0].seconds;
  };
  const seconds = await secondsAfter(undefined);
  expect(await secondsAfter({ action: "disqualify", entrant: "Spy", reason: "x" })).toBe(seconds);
  expect(await secondsAfter({ action: "rejudge" })).not.toBe(seconds);
  const { text } = await contest.guest("/results/");
  expect(text).toContain("Spy");
  expect(text).toContain("Seconds (not ranked)");
  expect(text).toContain(winner.receipt);
  expect(text).not.toContain(receipt);
});

test("the command line enrols a roster, submits, and refuses finals that are out of date", async () => {
  const contest = await hosted(`${PLANTS}registration: roster\n`, {
    "class.csv": "ID;Name\r\n7;Ada\r\n",
  });
  const { url, folder } = contest;
  const organise = (name, ...words) => tiltyard(["organise", name, folder, ...words]);
  expect(await tiltyard(["register", url, "Eve"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("organiser's list"),
  });
  const [{ token }] = rowsOf((await organise("roster", join(folder, "class.csv"))).stdout);
  const env = { ...process.env, TILTYARD_TOKEN: token };
  const sent = await tiltyard(["submit", url, GENES[0], "--kind", "evolved"], { env });
  expect(sent.stdout).toMatch(/^Receipt \w{16}: entry.gdp.*Accepted.*Practice score/s);
  await contest.finals();

  await contest.importFolder({ folder: scratch({ "7.gdp": GENES[1] }) });
  expect(await organise("publish")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Judge them again"),
  });
  expect((await organise("finals")).status).toBe(0);
  await contest.judged();
  expect(rowsOf((await organise("gradebook")).stdout)).toMatchObject([
    { id: "7", submissions: "2", rank: "1" },
  ]);
  contest.act({ action: "token", entrant: "7" });
  expect(await tiltyard(["status", url], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("valid token"),
  });
});
