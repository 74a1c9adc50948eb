import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { beforeAll, expect, test } from "vitest";
import { picture, train } from "../../dist/index.js";
import { Timeline } from "../../src/contests/intentions/drawing/timeline.ts";
import { readForest } from "../../src/contests/intentions/files/read-forest.ts";
import { replay } from "../../src/contests/intentions/play.ts";
import { portraitOf } from "../../src/contests/learning/drawing/record.ts";
import { make } from "../../src/contests/learning/environments/single.ts";
import { History } from "../../src/contests/plants/drawing/history.ts";
import { Plans } from "../../src/contests/plants/plans.ts";
import { createWorld } from "../../src/contests/plants/world.ts";
import { Random } from "../../src/core/random.ts";
import { keptRun, readJson } from "../analysis/support.ts";
import { scratch, tiltyard } from "../support/index.ts";

let run: string;
beforeAll(async () => {
  run = await keptRun({
    contest: "forage",
    entries: ["builtin:bands", "builtin:random"],
    trials: 2,
  });
});

const svgOf = async (request) =>
  Buffer.from(await picture({ run, format: "svg", ...request })).toString();

function pixelsLike({ data, channels }, [red, green, blue]) {
  let count = 0;
  for (let i = 0; i < data.length; i += channels) {
    if (data[i] === red && data[i + 1] === green && data[i + 2] === blue) count++;
  }
  return count;
}

test("the food that leaves the map is the food that is counted", async () => {
  const [before, after] = [await svgOf({ frame: 0 }), await svgOf({})];
  const maps = [before, after].map((svg) =>
    decode(Buffer.from(/base64,([^"]*)/.exec(svg)[1], "base64")),
  );
  const eaten = [
    [0, 122, 77],
    [255, 201, 40],
  ].map((colour) => pixelsLike(maps[0], colour) - pixelsLike(maps[1], colour));
  expect(after).toContain(`${eaten[0]} grain, ${eaten[1]} game`);
  expect(Math.min(...eaten)).toBe(Math.min(...readJson(run, "results.json").results[0].scores));
});

test("the command writes a PNG with the map and its text", async () => {
  const out = join(scratch(), "frame.PNG");
  expect((await tiltyard(["picture", run, "--out", out, "--width", "400", "--dark"])).status).toBe(
    0,
  );
  const image = decode(readFileSync(out));
  expect(image.width).toBe(800);
  for (const colour of [
    [158, 21, 34],
    [232, 236, 240],
  ])
    expect(pixelsLike(image, colour)).toBeGreaterThan(1000);
  expect((await tiltyard(["picture", run, "--out", "frame.gif"])).stderr).toMatch(
    /end in .png or .svg/,
  );
});

test("the board and an entry's scores are drawn, and what is not there is named", async () => {
  expect(await svgOf({ show: "board" })).toMatch(/1\. bands.*2\. random/s);
  expect(await svgOf({ show: "scores", entry: "random" })).toMatch(/random, worst first.*map000/s);
  for (const [request, why] of [
    [{ frame: 13_108 }, /from 0 to 13107/],
    [{ entry: "band" }, /Did you mean bands/],
    [{ instance: "map3" }, /unknown map/],
    [{ show: "curves" }, /no curves/],
    [{ show: "bored" }, /Did you mean board/],
  ]) {
    await expect(svgOf(request)).rejects.toThrow(why);
  }
});

test("a logbook's columns are drawn against its evaluations", async () => {
  const out = scratch();
  await train({ contest: "corridor-20-v0", evaluations: 200, seed: 1, out });
  writeFileSync(
    join(out, "logbook.jsonl"),
    '{"best":1,"evaluations":10}\n{"best":4,"evaluations":20}\n',
  );
  expect(await svgOf({ run: out, show: "best" })).toMatch(/>best<.*>evaluations</s);
});

test("any moment of a plants trial is the one that playing straight through reaches", () => {
  const genes = ["UURRSUSRSUSRSUSRSUSR", "ULDRSULDRSULDRSULDRS", "UUUUUUUUUUUUUUUUUUUU"];
  const history = new History(new Plans(genes, false), new Random(1));
  const squares = (world) =>
    Array.from({ length: 10_000 }, (_, i) => world.speciesAt(i % 100, Math.floor(i / 100))).join();
  for (const [year, step] of [
    [9, 17],
    [0, 30],
    [3, 0],
    [1, 40],
  ]) {
    const [world, plans, random] = [createWorld(100), new Plans(genes, false), new Random(1)];
    world.scatterSeeds(genes.length, random);
    for (let past = 0; past < year; past++) world.playYear(plans, random);
    world.playYear(plans, random, step);
    expect(squares(history.at(year, step))).toBe(squares(world));
  }
});

test("a timeline tells waiting, moving, blocked and achieved apart", () => {
  const goal = (name, needs, effect) =>
    `<Goal name="${name}" goal-condition=""><Plan name="P" precondition=""><Action name="A" precondition="${needs}" postcondition="${effect}"/></Plan></Goal>`;
  const text = `<Forest><Environment><Literal name="v" stochastic="false" initVal="true"/></Environment>
    ${goal("spoiler", "", "(v,false);")}${goal("victim", "(v,true);", "")}${goal("late", "", "")}</Forest>`;
  const forest = readForest({ path: "forest.xml", text });
  const scenario = { changeRate: 0, lateGoals: 0, initial: [1], arrivals: [1, 1, 3], changes: [] };
  const timeline = new Timeline(scenario.arrivals, 4);
  const end = replay(forest, { rules: "competition", scenario, moves: [2, 8] }, (_, move, played) =>
    timeline.note(played, played.state.rulebook.owner[move]),
  );
  timeline.note(end);
  // Absent, free, moving, blocked, done.
  expect([...timeline.cells].map((status) => " fmbd"[status]).join("")).toBe(
    "mddd" + "fbbb" + "  md",
  );
});

test("a portrait maps the policy with y upwards", () => {
  const model = {
    kind: "linear",
    actions: 2,
    weights: [
      [0, 0, 0, 0, 0],
      [0, 0, 0, 0, 1],
    ],
  };
  const { choices } = portraitOf(model, "CartPole-v0", make("CartPole-v0"));
  const half = choices.length / 2;
  expect([new Set(choices.slice(0, half)), new Set(choices.slice(half))]).toEqual([
    new Set([2]),
    new Set([1]),
  ]);
});
