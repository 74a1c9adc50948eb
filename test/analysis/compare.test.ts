import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { compare, generate } from "../../dist/index.js";
import { scratch, tiltyard } from "../support/index.ts";
import { DICE, editJson, keptRun } from "./support.ts";

let original: string;
beforeAll(async () => {
  original = await keptRun({ contest: DICE, entries: ["builtin:best"], trials: 10 });
});

function variant({ scores, entry = "best", settings = {} }) {
  const folder = scratch();
  cpSync(original, folder, { recursive: true });
  editJson(folder, "results.json", ({ results }) =>
    Object.assign(results[0], { entry }, scores && { scores }),
  );
  editJson(folder, "run.json", (stored) => Object.assign(stored, settings));
  return folder;
}

test("the paired difference is SciPy's, and each side's wins are listed by margin", async () => {
  const first = variant({ entry: "old", scores: [12, 7, 30, 22, 15, 9, 41, 18, 25, 11] });
  const second = variant({ entry: "new", scores: [15, 7, 28, 31, 19, 14, 40, 26, 27, 10] });
  const trials = (...numbers) => numbers.map((number) => `trial000${number}`);
  expect((await compare({ first, second })).pairs).toMatchObject([
    {
      first: { entry: "old", score: 19, wins: [...trials(3, 7), "trial0010"] },
      second: { entry: "new", score: 21.7, wins: trials(4, 8, 6, 5, 1, 9) },
      difference: 2.7,
      interval: [expect.closeTo(-0.0406459, 5), expect.closeTo(5.4406459, 5)],
      chanceOfImprovement: expect.closeTo(0.973591642, 8),
      winShare: 0.65,
    },
  ]);
  const { status, stdout } = await tiltyard(["compare", first, second]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/\+2\.70, 95% interval -0\.04 to \+5\.44\n.*97\.4%\n\nNeither is clearly/);
});

test("a run is no better than itself", async () => {
  const { pairs } = await compare({ first: original, second: original });
  expect(pairs).toMatchObject([{ difference: 0, interval: [0, 0], chanceOfImprovement: 0.5 }]);
});

test.each([
  [{ contest: "coins" }, /the contest is dice in the first and coins/],
  [{ options: { pause: 3, chatty: false } }, /the option pause is 0 in the first and 3/],
  [{ tiltyard: "9.0.0" }, /the Tiltyard version is/],
  [{ seed: "2" }, /share no instance. Judge the second with --seed 1/],
  [{ instances: [{ name: "a", hash: "1" }] }, /one played given instances/],
])("runs that differ by %j are refused", async (settings, why) => {
  await expect(compare({ first: original, second: variant({ settings }) })).rejects.toThrow(why);
});

test("what is no finished run, or names no entry, is refused", async () => {
  const unfinished = variant({});
  rmSync(join(unfinished, "results.json"));
  await expect(compare({ first: original, second: unfinished })).rejects.toThrow(/not finished/);
  await expect(compare({ first: original, second: scratch() })).rejects.toThrow(/no run here/);
  await expect(compare({ first: original })).rejects.toThrow(/give two runs/);
  await expect(compare({ first: original, entries: ["best", "bets"] })).rejects.toThrow(
    /Did you mean best/,
  );
});

test("given instances are paired by their contents, and repeats count once", async () => {
  const out = scratch();
  await generate({ contest: "intentions", count: 4, seed: 1, out, options: { trees: 6 } });
  const forest = (number) => join(out, `forest000${number}.xml`);
  const run = (entry, numbers, trials) =>
    keptRun({ contest: "intentions", entries: [entry], instances: numbers.map(forest), trials });
  const [first, second] = [
    await run("builtin:fifo", [1, 2, 3], 2),
    await run("builtin:fifo", [2, 3, 4], 3),
  ];
  const notes = [];
  const { instances, pairs } = await compare({ first, second, onNote: (note) => notes.push(note) });
  expect(instances).toEqual(["forest0002", "forest0003"]);
  expect(pairs[0].second.scores).toEqual(pairs[0].first.scores);
  expect(notes.join()).toMatch(/2 of 6 scores have no partner.*5 of 9/);
});

test("in a shared world, only an entry that met the same rivals is compared", async () => {
  const field = (...genes) =>
    keptRun({
      contest: "plants",
      trials: 2,
      entries: genes.map((gene, i) => ({ path: `gene${i}.gdp`, text: gene.repeat(5) })),
    });
  const first = await field("USRS", "RRSS", "ULDS");
  const { pairs } = await compare({ first, second: await field("USRS", "RSRS", "ULDS") });
  expect(pairs.map((pair) => pair.second.entry)).toEqual(["gene1"]);
  const second = await field("USRS", "RSRS", "DDDS");
  await expect(compare({ first, second })).rejects.toThrow(/met other rivals/);
});
