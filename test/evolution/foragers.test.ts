// An evolved forager makes the same moves as a plain reading of its trees, and as its C.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { judge } from "../../dist/index.js";
import { generateMap } from "../../src/contests/forage/generator.ts";
import { writeMap } from "../../src/contests/forage/map-files.ts";
import { OPTIONS } from "../../src/contests/forage/options.ts";
import { Referee } from "../../src/contests/forage/referee.ts";
import { toC } from "../../src/contests/forage/training/c-source.ts";
import { DESIGNED } from "../../src/contests/forage/training/designed.ts";
import { INPUTS, nodesOf, OPERATIONS } from "../../src/contests/forage/training/language.ts";
import { prepare } from "../../src/contests/forage/training/machine.ts";
import { forageProblem } from "../../src/contests/forage/training/problem.ts";
import { resolveOptions } from "../../src/core/options.ts";
import { Random } from "../../src/core/random.ts";
import { scratch, testWith } from "../support/index.ts";
import { plainForager, readForager } from "./plain.ts";

const options = resolveOptions(OPTIONS, { start: "128,128" }, "option");
const start = { x: 128, y: 128 };
const map = generateMap(options, new Random("foragers"));
const referee = new Referee();

/** Random programs, grown by variation. A little noise keeps most of them moving. */
function randomForagers(track, count) {
  const { create, vary } = forageProblem(track, options, "");
  const random = new Random(track);
  return Array.from({ length: count }, (_, i) => {
    let forager = create(random);
    for (let change = 0; change < 25; change++) forager = vary(forager, create(random), random);
    return i % 4 === 0 ? forager : [...forager, [30, "noise"]];
  });
}

const EXTREMES = [
  [1e-5, ["times", ["times", ["total", "time"], "noise"], ["fade", "dx", 1e5]]],
  [-0.3, ["memory", ["times", "dx", -1e5], ["subtract", "dy", ["total", "height"]], 1e5]],
  [1e5, ["previous", ["fade", 1e-5, 0.001]]],
];
const championSources = ["primitive", "assisted"].map((name) =>
  readFileSync(`examples/forage/${name}.c`, "utf8"),
);
const champions = championSources.map(readForager);
const drawn = [EXTREMES, ...randomForagers("primitive", 12), ...randomForagers("assisted", 12)];
const foragers = [...champions, ...drawn];
const sources = [...championSources, ...drawn.map((forager) => toC(forager, ["*/ /* ??/"]))];

function movesOf(forager, moves = undefined, on = map) {
  referee.start(on, start);
  referee.play(prepare(forager)(), moves);
  return referee.moves;
}

test("the random programs use the whole language, and primitive ones nothing designed", () => {
  const words = (some) =>
    new Set(
      some.flat().flatMap(([, tree]) => nodesOf(tree).map((node) => node[0] && [node].flat()[0])),
    );
  const primitive = words([champions[0], ...randomForagers("primitive", 20)]);
  expect(primitive).toEqual(new Set([undefined, ...Object.keys({ ...INPUTS, ...OPERATIONS })]));
  expect([...words(drawn)]).toEqual(expect.arrayContaining(Object.keys(DESIGNED)));
});

test("compiled scoring makes the moves of a plain interpreter", () => {
  for (const forager of foragers) {
    const expected = movesOf(forager, 60);
    const nextMove = plainForager(forager);
    referee.start(map, start);
    for (let move = 0; move < 60; move++) referee.move(nextMove(referee.look(), referee));
    expect(referee.moves, JSON.stringify(forager)).toBe(expected);
  }
});

test("a forager that is walled in stays where it is", () => {
  const elevation = new Int16Array(256 * 256).fill(-1).fill(9, 128 * 257, 128 * 257 + 1);
  expect(movesOf(EXTREMES, 3, { ...map, elevation })).toBe("mmm");
});

const STRICT = ["-std=c89", "-pedantic", "-Wall", "-Werror", "-O0"];
const SANITISED = ["-fsanitize=undefined,float-cast-overflow", "-fno-sanitize-recover=all"];

testWith("gcc")("its C is strict C89, has no undefined behaviour and makes the same moves", () => {
  const names = sources.map((_, i) => `forager${i}`);
  // The native program is shown each view that the referee showed the individual.
  const main = `#include <stdio.h>
    ${names.map((name) => `int ${name}(int *, int, int, int, int);`).join("\n")}
    int (*foragers[])(int *, int, int, int, int) = {${names}};
    int main(void) {
      int a[30];
      while (fread(a, sizeof a, 1, stdin)) putchar('a' + foragers[a[29]](a, a[25], a[26], a[27], a[28]));
      return 0;
    }`;
  const renamed = sources.map((source, i) =>
    source.replace(/\b(least|most|distance|choose|limit|times|wrap|hash)\(/g, `$1${i}(`),
  );
  const all = renamed.map((source, i) => source.replace("Next_Move", names[i])).join("\n");
  const folder = scratch({ "all.c": `${all}\n${main}\n` });
  execFileSync("gcc", [...STRICT, ...SANITISED, "all.c", "-o", "all"], { cwd: folder });
  for (const [i, forager] of foragers.entries()) {
    const moves = movesOf(forager);
    const input = new Int32Array(30 * moves.length);
    referee.start(map, start);
    for (let move = 0; move < moves.length; move++) {
      input.set(referee.look(), 30 * move);
      input.set([referee.grain, referee.game, referee.last, referee.time, i], 30 * move + 25);
      referee.move(moves.charCodeAt(move) - 97);
    }
    expect(String(execFileSync(join(folder, "all"), { input })), sources[i]).toBe(moves);
  }
});

test("its C makes the same moves as an entry", async () => {
  const [elevation, food] = writeMap(map);
  const picked = [0, 1, 2, 4, 16];
  const played = {};
  await judge({
    contest: "forage",
    entries: picked.map((i) => ({ path: `${i}.c`, text: sources[i] })),
    instances: [scratch({ "map.elevation.txt": elevation, "map.food.txt": food })],
    options: { start: "128,128" },
    workers: 1,
    out: scratch(),
    onOutcome: ({ entry, detail }) => {
      played[entry] = detail.moves;
    },
  });
  expect(played).toEqual(Object.fromEntries(picked.map((i) => [i, movesOf(foragers[i])])));
});
