import { expect, test } from "vitest";
import { generateMap } from "../../src/contests/forage/generator.ts";
import { readMap, writeMap } from "../../src/contests/forage/map-files.ts";
import { OPTIONS } from "../../src/contests/forage/options.ts";
import { resolveOptions } from "../../src/core/options.ts";
import { Random } from "../../src/core/random.ts";
import { mean } from "../../src/core/statistics.ts";

const options = (given = {}) => resolveOptions(OPTIONS, given, "option");
const MAP = generateMap(options(), new Random(1));
const [ELEVATION, FOOD] = writeMap(MAP);
const read = (elevation, food = FOOD, given = {}) =>
  readMap(
    { path: "m.elevation.txt", text: elevation },
    { path: "m.food.txt", text: food },
    options(given),
  );
const withLine = (text, line, change) =>
  text
    .split("\n")
    .map((row, i) => (i === line - 1 ? change(row) : row))
    .join("\n");
const count = (layer, value) => layer.reduce((total, cell) => total + (cell === value), 0);

test("standard maps have the amounts of food and rock that the rules give", () => {
  const maps = Array.from({ length: 150 }, (_, seed) => generateMap(options(), new Random(seed)));
  // One map's food varies by about 900, so the mean of 150 by about 75.
  expect(Math.abs(mean(maps.map((map) => count(map.food, 1))) - 2550)).toBeLessThan(350);
  expect(Math.abs(mean(maps.map((map) => count(map.food, 2))) - 2550)).toBeLessThan(350);
  expect(Math.abs(mean(maps.map((map) => count(map.elevation, -1))) - 2800)).toBeLessThan(60);
});

test("elevation spans 0 to 255, and food follows its band and avoids rock", () => {
  const { elevation } = generateMap(options({ rocks: 0 }), new Random(2));
  expect([elevation.toSorted()[0], elevation.toSorted().at(-1)]).toEqual([0, 255]);
  const map = generateMap(
    options({ "grain-at": 150, "game-at": 100, "band-width": 3, density: 1 }),
    new Random(2),
  );
  expect(mean(map.elevation.filter((_, cell) => map.food[cell] === 1))).toBeCloseTo(150, 0);
  expect(mean(map.elevation.filter((_, cell) => map.food[cell] === 2))).toBeCloseTo(100, 0);
  expect(map.food.some((food, cell) => food > 0 && map.elevation[cell] < 0)).toBe(false);
});

test("a generated map keeps a fixed start passable", () => {
  for (let seed = 0; seed < 5; seed++) {
    const map = generateMap(options({ rocks: 10_000, start: "7,200" }), new Random(seed));
    expect(map.elevation[200 * 256 + 7]).toBeGreaterThanOrEqual(0);
  }
});

test.each([
  ["commas", (text) => text.replaceAll(" ", ",")],
  ["semicolons and a trailing one", (text) => text.replaceAll(" ", ";").replaceAll("\n", ";\n")],
  ["tabs and empty rows", (text) => text.replaceAll(" ", "\t").replaceAll("\n", "\n\n")],
  ["a title", (text) => `Map 1, elevations\n${text}`],
  ["NumPy's decimals", (text) => text.replace(/-?\d+/g, (n) => Number(n).toExponential(18))],
  ["a typographic minus", (text) => text.replaceAll("-", "−")],
])("a map with %s reads as the clean one", (_name, change) => {
  expect(writeMap(read(change(ELEVATION), change(FOOD)))).toEqual([ELEVATION, FOOD]);
});

test.each([
  [
    withLine(ELEVATION, 3, (row) => `${row} 1`),
    FOOD,
    /^m.elevation.txt:3: this row has 257 numbers/,
  ],
  [
    withLine(ELEVATION, 1, (row) => row.replace(/\S+/, "x")),
    FOOD,
    /^m.elevation.txt:1: number 1 is "x"/,
  ],
  [
    withLine(ELEVATION, 9, (row) => row.replace(/\S+$/, "256")),
    FOOD,
    /:9: number 256 is "256", but must be an elevation/,
  ],
  [withLine(ELEVATION, 9, (row) => row.replace(/\S+/, "1.5")), FOOD, /:9: number 1 is "1.5"/],
  [withLine(ELEVATION, 9, (row) => row.replace(/\S+/, "4-2")), FOOD, /:9: number 1 is "4-2"/],
  [withLine(ELEVATION, 256, () => ""), FOOD, /:255: the file ends after 255 rows/],
  [ELEVATION + ELEVATION, FOOD, /:257: this is row 257/],
  [ELEVATION, withLine(FOOD, 7, (row) => row.replace(/\d/, "3")), /^m.food.txt:7: number 1 is "3"/],
  [ELEVATION.replace(/-?\d+/g, "-1"), FOOD, /every cell is impassable/],
])("bad map %# is refused with its line and cause", (elevation, food, message) => {
  expect(() => read(elevation, food)).toThrow(message);
});

test("an impassable start is an input error", () => {
  const rock = MAP.elevation.indexOf(-1);
  expect(() => read(ELEVATION, FOOD, { start: `${rock % 256},${rock >> 8}` })).toThrow(
    /start .* is impassable/,
  );
});
