import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratch } from "./support/index.ts";

const PAGE = readFileSync("docs/architecture.md", "utf8");
const LAYERS = [...PAGE.matchAll(/^\| `(\w+)\/` \|/gm)].map(([, folder]) => folder);

/** Each import between source files, as the parts of both paths below src. */
const imports = readdirSync("src", { recursive: true })
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap((file) =>
    [
      ...readFileSync(join("src", file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+\.tsx?)"/g),
    ].map(([, target]) => ({
      from: file.split(sep),
      to: relative("src", join("src", dirname(file), target)).split(sep),
    })),
  );
const shown = (found) => found.map(({ from, to }) => `${from.join("/")} -> ${to.join("/")}`);

test("the page lists every folder, and imports point up its table", () => {
  expect(
    readdirSync("src")
      .filter((name) => !name.includes("."))
      .sort(),
  ).toEqual(LAYERS.toSorted());
  // The library's entry files lie directly in src, below everything.
  const depth = ([folder]) => (LAYERS.includes(folder) ? LAYERS.indexOf(folder) : LAYERS.length);
  expect(imports.length).toBeGreaterThan(500);
  expect(shown(imports.filter(({ from, to }) => depth(to) > depth(from)))).toEqual([]);
});

test("only the registry, the library's exports and the bridge look inside a contest", () => {
  const inside = imports.filter(({ to }) => to[0] === "contests" && to.length > 2);
  const mayLook = ({ from, to }) =>
    from.length === 1 ||
    from[0] === "bridge" ||
    (from[0] === "contests" && [to[1], "registry.ts"].includes(from[1]));
  expect(shown(inside.filter((found) => !mayLook(found)))).toEqual([]);
});

test("the page's new contest builds and plays, with one folder and one registry line", async () => {
  const [contest, line] = [...PAGE.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
  const cwd = scratch({ "src/contests/guess/contest.ts": contest, "low.txt": "0" });
  for (const path of ["src", "scripts", "package.json", "tsconfig.json"])
    cpSync(path, join(cwd, path), { recursive: true });
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"), "junction");
  const registry = join(cwd, "src/contests/registry.ts");
  writeFileSync(registry, readFileSync(registry, "utf8").replace('["plants"', `${line}["plants"`));
  const run = async (program, ...words) =>
    (await promisify(execFile)(program, words, { cwd, shell: program === "npm" })).stdout;
  await run("npm", "run", "build");
  const tiltyard = (command) => run(process.execPath, "dist/cli.cjs", ...command.split(" "));
  const { results } = JSON.parse(
    await tiltyard("judge guess low.txt builtin:best --seed 1 --trials 400 --out run --json"),
  );
  // A uniform number below 100 is 25 from the middle on average, and 49.5 from 0.
  expect(results.map(({ entry, score }) => [entry, score])).toEqual([
    ["best", expect.closeTo(-25, -0.8)],
    ["low", expect.closeTo(-49.5, -1)],
  ]);
  expect(await tiltyard("verify run")).toMatch(/400|800/);
});
