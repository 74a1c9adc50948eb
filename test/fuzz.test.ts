// Each reader of users' files, on damaged copies of a sound file: it reads one, or refuses it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { readForest } from "../src/contests/intentions/files/read-forest.ts";
import { readScenario } from "../src/contests/intentions/files/scenario-file.ts";
import { make } from "../src/contests/learning/environments/single.ts";
import { Acs2 } from "../src/contests/learning/learners/acs/acs2.ts";
import { readModel, writeModel } from "../src/contests/learning/model-file.ts";
import { learn } from "../src/contests/learning/trial.ts";
import { InputError } from "../src/core/errors.ts";
import { readZip } from "../src/entries/folders.ts";
import { readManifest } from "../src/entries/programs/manifest.ts";
import { readRoster } from "../src/host/organiser/roster.ts";
import { readSettings } from "../src/host/settings-file.ts";
import { readStudyFile } from "../src/study/file.ts";
import { scratch } from "./support/index.ts";

const FOREST = readFileSync("examples/intentions/errands.xml", "utf8");
const SCENARIO = JSON.stringify({
  version: 1,
  changeRate: 0.01,
  lateGoals: 0.5,
  initial: { AtHome: true, HasParcel: false, Posted: false, HasBread: false },
  arrivals: [1, 2],
  changes: [[4, "AtHome", true]],
});

async function model() {
  const environment = make("corridor-3-v0");
  const learner = new Acs2(environment, { seed: 1 });
  await learn(environment, learner, { steps: 50, seed: 1 });
  return writeModel(learner.model());
}

const inMemory = (read) => (text) => read({ path: "f", text });
function onDisk(name, read) {
  const path = join(scratch(), name);
  return (text) => {
    writeFileSync(path, text, "latin1");
    return read(path);
  };
}

const READERS = {
  forest: [FOREST, inMemory(readForest)],
  scenario: [
    SCENARIO,
    inMemory((file) => readScenario(file, readForest({ path: "f", text: FOREST }))),
  ],
  model: [await model(), readModel],
  manifest: ["version: 1\nbuild: [make, all]\nrun: ./solver\n", inMemory(readManifest)],
  roster: ['Class\nname,id,email\n"One, A",s1,a@example.org\nTwo,s2,\n', inMemory(readRoster)],
  study: [
    readFileSync("examples/studies/schedulers.yaml", "latin1"),
    onDisk("s.yaml", readStudyFile),
  ],
  settings: [
    "contest: plants\ndeadline: 2030-03-01 17:00\ntime-zone: UTC\noptions:\n  wrap: on\n",
    onDisk("contest.yaml", readSettings),
  ],
  zip: [
    Buffer.from(
      zipSync({ "a/main.py": Buffer.from("pass\n".repeat(9)) }, { mtime: 1e12 }),
    ).toString("latin1"),
    onDisk("e.zip", readZip),
  ],
};

const PIECES = [
  ..."\n\t\0 \"',;:[]{}<>&*!?|#-/(0",
  "null",
  "1e999",
  "-1",
  "[]",
  "{}",
  "&a [*a]",
  "<<: ",
  "__proto__",
  "constructor",
  "[".repeat(3000),
];
const damage = fc.record({
  at: fc.integer({ min: 0, max: 9999 }),
  cut: fc.nat(12),
  put: fc.constantFrom("", ...PIECES),
});

test.each(Object.keys(READERS))("a damaged %s is read or refused", async (name) => {
  const [sound, read] = READERS[name];
  expect(await read(sound)).toBeDefined();
  await fc.assert(
    fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 3 }), async (changes) => {
      const text = changes.reduce(
        (so, { at, cut, put }) =>
          so.slice(0, at % sound.length) + put + so.slice((at % sound.length) + cut),
        sound,
      );
      try {
        await read(text);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { numRuns: 300 },
  );
});
