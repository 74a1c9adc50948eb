import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { judge, study } from "../../dist/index.js";
import { planStudy } from "../../src/study/plan.ts";
import { scratch, tiltyard } from "../support/index.ts";
import { AWKWARD_NAMES, DICE, edit } from "./support.ts";

function studyIn(text, files = {}) {
  const folder = scratch({ "s.yaml": text, ...files });
  return { folder, file: join(folder, "s.yaml"), out: join(folder, "out"), workers: 1 };
}

const read = (out, name) => readFileSync(join(out, name), "utf8");
const csv = (out, name) => Papa.parse(read(out, name), { header: true, skipEmptyLines: true }).data;

const LEARNERS = `
contests: [corridor-20-v0, fsw-5-v0]
trials: 2
seeds: [1, two]
options: { steps: [0, 300], episodes: 5 }
measures: [steps, knowledge]
entries:
  - builtin:random
  - { entry: "builtin:acs2", name: ACS2, parameters: { beta: [0.1, 0.5], epsilon: 1 } }
`;

test("a study is contests x options x entries x parameters x seeds, as the judge scores them", async () => {
  const request = studyIn(LEARNERS);
  const { rows } = await study(request);
  expect(csv(request.out, "raw.csv")).toHaveLength(2 * 2 * 3 * 2 * 2);
  expect(rows.slice(0, 3).map(({ entry }) => entry)).toEqual([
    "random",
    "ACS2 beta=0.1",
    "ACS2 beta=0.5",
  ]);
  const steps = [];
  for (const seed of [1, "two"]) {
    const entries = ["builtin:acs2,beta=0.5,epsilon=1"];
    const options = { steps: 300, episodes: 5 };
    const onOutcome = ({ metrics }) => steps.push(metrics.steps);
    await judge({
      contest: "corridor-20-v0",
      entries,
      trials: 2,
      seed,
      options,
      onOutcome,
      workers: 1,
    });
  }
  steps.sort((a, b) => a - b);
  expect(rows[5]).toMatchObject({
    setting: "steps=300",
    measure: "steps",
    runs: 4,
    mean: { value: expect.closeTo((steps[0] + steps[1] + steps[2] + steps[3]) / 4) },
    interquartileMean: { value: expect.closeTo((steps[1] + steps[2]) / 2) },
  });
  expect(rows[12]).toMatchObject({ entry: "random", measure: "knowledge", runs: 0, mean: null });
  expect(readdirSync(join(request.out, "plots"))).toContain("s-fsw-5-v0-steps-300-curves.svg");
});

test("a stopped study resumes to the same files, and an edited one plays only what is new", async () => {
  const text = `contests: ${DICE}\nentries: builtin:best\noptions: {pause: 20}\nseeds: [1, 2, 3]\n`;
  const [whole, stopped] = [studyIn(text), studyIn(text)];
  await study({ ...whole, workers: 2 });
  const controller = new AbortController();
  const finished = () =>
    readdirSync(stopped.out, { recursive: true }).filter((file) => file.endsWith("results.json"))
      .length;
  const onProgress = () => existsSync(stopped.out) && finished() > 0 && controller.abort();
  await expect(
    study({ ...stopped, workers: 1, signal: controller.signal, onProgress }),
  ).rejects.toThrow(/abort/);
  const kept = finished();
  expect([1, 2]).toContain(kept);
  const notes = [];
  const { rows } = await study({ ...stopped, onNote: (note) => notes.push(note) });
  expect(notes[0]).toContain(`${kept} of 3 runs are done`);
  for (const name of ["raw.csv", "summary.csv", "tables.md", "tables.tex", "plots/s.svg"]) {
    expect(read(stopped.out, name)).toBe(read(whole.out, name));
  }
  const writtenAt = () => statSync(join(stopped.out, rows[0].folders[0], "results.json")).mtimeMs;
  const before = writtenAt();
  edit(stopped.folder, "s.yaml", (yaml) => yaml.replace("3]", "3, 4]"));
  expect((await study(stopped)).rows[0].runs).toBe(20);
  expect(writtenAt()).toBe(before);
});

test("names stay text in CSV, Markdown, LaTeX and SVG", async () => {
  const entries = AWKWARD_NAMES.map((name) => ({ name, entry: "one.txt" }));
  const { file, out } = studyIn(JSON.stringify({ contests: DICE, entries }), { "one.txt": "1" });
  expect((await tiltyard(["study", file, "--out", out, "--workers", "1"])).status).toBe(0);
  for (const name of ["raw.csv", "summary.csv"]) {
    const names = new Set(csv(out, name).map(({ entry }) => entry));
    expect([...names]).toEqual([AWKWARD_NAMES[0], `'${AWKWARD_NAMES[1]}`, AWKWARD_NAMES[2]]);
  }
  expect(read(out, "tables.md")).toContain(
    String.raw`| \</script\>\<img src=x onerror=alert(1)\> |`,
  );
  expect(read(out, "tables.md")).toContain(String.raw`| =HYPERLINK(1)\|\*b\* |`);
  expect(read(out, "tables.tex")).toContain(
    String.raw`{[}\textbackslash{}input\{x\}] 100\% \& \$y\_1\textasciicircum{}2\$ \#\textasciitilde{} & 5 &`,
  );
  const [tags, texts, parser] = [new Set(), [], new SaxesParser()];
  parser.on("opentag", ({ name }) => tags.add(name));
  parser.on("text", (text) => texts.push(text));
  parser.write(read(out, "plots/s.svg")).close();
  expect([...tags]).toEqual(["svg", "title", "rect", "text", "path"]);
  expect(texts).toEqual(expect.arrayContaining(AWKWARD_NAMES.slice(1)));
});

const GOOD = "contests: forage\nentries: builtin:best\n";

test.each([
  [`${GOOD}trails: 3`, /s.yaml:3: unknown key "trails". Did you mean trials/],
  [`${GOOD}seeds: 5`, /s.yaml:3: seeds must be a list/],
  [`${GOOD}seeds: [1, 1]`, /seeds has an item twice/],
  [`${GOOD}options: {rock: 1}`, /Did you mean rocks/],
  [`${GOOD}measures: steps`, /unknown forage measure "steps"/],
  [`${GOOD}references: {score: [1, 2]}`, /2 references for 1 row/],
  [`${GOOD}version: 2`, /needs a newer Tiltyard/],
  [`${GOOD}trials: [`, /s.yaml:3: this is not valid YAML/],
  [`${GOOD}trials: *many`, /this is not valid YAML/],
  [`${GOOD}experiments:\n  - name: a\n  - name: b\n    trials: 0`, /s.yaml:5: trials must be/],
  [`${GOOD}experiments:\n  - trials: 1`, /s.yaml:4: name is missing/],
  [
    `${GOOD}options: {${"abcde".replace(/./g, "$&: [0,1,2,3,4,5,6,7,8,9],")}}`,
    /100,000 combinations/,
  ],
  ["contests: forage\nentries: [builtin:best, builtin:best]", /two entries are called best/],
  ["contests: forage\nentries: [{entry: a.c, parameters: {x: 1}}]", /not built in/],
  ["contests: forage", /entries is missing/],
  ["", /a study must be lines of KEY: VALUE/],
])("%j is refused", async (text, why) => {
  await expect(planStudy(studyIn(text).file, () => {})).rejects.toThrow(why);
});

test("a file from Windows or a web page means the same", async () => {
  const messy = `\ufeff${LEARNERS.replaceAll("\n", "\r\n").replaceAll(": ", ":\u00a0")}`;
  const plans = [messy, LEARNERS].map((text) => planStudy(studyIn(text).file, () => {}));
  expect(await plans[0]).toEqual(await plans[1]);
});

test("a folder with other files is left alone", async () => {
  const request = studyIn(GOOD, { "out/raw.csv": "mine" });
  await expect(study(request)).rejects.toThrow(/not empty and holds no study/);
  expect(read(request.out, "raw.csv")).toBe("mine");
});

test.each([
  ["classifier-systems", [..."ABCDEFGHIJ"]],
  ["schedulers", ["Competition rules", "Still and hard"]],
])("the study %s that ships is sound", async (name, experiments) => {
  const plan = await planStudy(`examples/studies/${name}.yaml`, () => {});
  expect(plan.experiments.map((experiment) => experiment.name)).toEqual(experiments);
});
