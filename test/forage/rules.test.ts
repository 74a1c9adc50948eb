import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { generate, judge } from "../../dist/index.js";
import { byEntry, scratch, testWith } from "../support/index.ts";

/** Its move depends on every argument, is often illegal, and it scribbles on its view. */
const PROBE = `
int Next_Move(int *grid, int grain, int game, int last, int time)
{
    static unsigned int hash;
    int i;
    for (i = 0; i < 25; i++) hash = hash * 31u + (unsigned int)grid[i], grid[i] = 7;
    hash = (hash + grain * 3 + game * 5 + last * 7 + time * 11) * 2654435761u;
    return (int)((hash >> 16) % 31) - 3;
}`;

function probe() {
  let hash = 0;
  return (grid, grain, game, last, time) => {
    for (const level of grid) hash = (Math.imul(hash, 31) + level) | 0;
    hash = Math.imul(hash + grain * 3 + game * 5 + last * 7 + time * 11, 2654435761);
    return ((hash >>> 16) % 31) - 3;
  };
}

/** The rules as the contest's page words them. */
function referenceScore(stem, [startX, startY], nextMove) {
  const [elevation, food] = ["elevation", "food"].map((layer) =>
    readFileSync(`${stem}.${layer}.txt`, "utf8")
      .trim()
      .split("\n")
      .map((row) => row.split(" ").map(Number)),
  );
  let [x, y, last] = [startX, startY, 0];
  const found = [0, 0, 0];
  for (let time = 13107; time >= 1; time--) {
    const view = [-2, -1, 0, 1, 2].flatMap((dy) =>
      [-2, -1, 0, 1, 2].map((dx) => elevation[y + dy]?.[x + dx] ?? -1),
    );
    const move = nextMove(view, found[1], found[2], last, time);
    last = 0;
    if (move === 12 || !(view[move] >= 0)) continue;
    x += (move % 5) - 2;
    y += Math.floor(move / 5) - 2;
    last = food[y][x];
    food[y][x] = 0;
    found[last]++;
  }
  return Math.min(found[1], found[2]);
}

const folder = scratch({ "probe.c": PROBE });
const maps = join(folder, "maps");
const stems = ["map0001", "map0002"].map((name) => join(maps, name));
const play = (entries, start) =>
  judge({ contest: "forage", entries, instances: [maps], options: { start } });

// Wide bands and few rocks, so that every start is passable and every walk finds both foods.
beforeAll(() =>
  generate({
    contest: "forage",
    count: 2,
    seed: 3,
    out: maps,
    options: { "band-width": 90, rocks: 400 },
  }),
);

test.each([
  [0, 0],
  [255, 255],
  [255, 0],
])("a game from %i,%i follows the plain rules", async (...start) => {
  const { results } = await play([join(folder, "probe.c")], start.join());
  expect(results[0].scores).toEqual(stems.map((stem) => referenceScore(stem, start, probe())));
  expect(Math.min(...results[0].scores)).toBeGreaterThan(100);
});

testWith("gcc")("the built-in foragers score as they do when built natively", async () => {
  const names = ["random", "billiard", "bands"];
  const results = byEntry(
    await play(
      names.map((name) => `builtin:${name}`),
      "0,0",
    ),
  );
  for (const name of names) {
    const program = join(folder, name);
    execFileSync("gcc", [
      "-O2",
      "bench/baselines/forage.c",
      `examples/forage/${name}.c`,
      "-o",
      program,
    ]);
    const native = stems.map((stem) =>
      execFileSync(program, [`${stem}.elevation.txt`, `${stem}.food.txt`, "0", "0"]),
    );
    expect(results[name].scores).toEqual(native.map((output) => Number.parseInt(output, 10)));
  }
});

test("every entry gets the same random start, and each repeat another", async () => {
  const twin = { path: "twin.c", text: PROBE };
  const { results } = await judge({
    contest: "forage",
    entries: [join(folder, "probe.c"), twin],
    instances: [`${stems[0]}.food.txt`],
    trials: 4,
    seed: 1,
  });
  expect(results[0].scores).toEqual(results[1].scores);
  expect(results.map((result) => result.rank)).toEqual([1, 1]);
  expect(new Set(results[0].scores).size).toBeGreaterThan(2);
});
