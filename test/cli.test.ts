import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch, tiltyard } from "./support/index.ts";

const DICE = resolve("test/fixtures/dice.mjs");

test.concurrent.each([
  ["judge plant f.gdp", /unknown contest "plant". Did you mean plants\?/],
  ["judge plants f.gdp --trails 3", /Did you mean --trials\?/],
  ["judge plants f.gdp --set warp=on", /unknown plants option "warp". Did you mean wrap\?/],
  ["judge plants f.gdp --set wrap=maybe", /wrap must be true or false, not "maybe"/],
  ["judge plants f.gdp --trials 0", /trials must be a whole number from 1/],
  ["judge plants f.gdp --workers two", /workers must be a whole number/],
  ["judge plants f.gdp --instances .", /plants has no instance files/],
  ["judge plants f.gdp --out f.gdp", /f.gdp: file already exists/],
  ["judge plants bad.gdp", /bad.gdp:2: the gene "UDLRSUDLRS" has 10 letters/],
  ["judge plants gone.gdp", /gone.gdp: there is no such file/],
  ["judge forage f.gdp", /An entry for forage is a file \(.c /],
  ["judge forage builtin:band", /Did you mean bands\?/],
  ["judge forage builtin:bands,speed=2", /unknown bands parameter "speed"/],
  [
    "judge forage builtin:bands --instances m.elevation.txt",
    /m.food.txt: this file of the map is missing/,
  ],
  ["judge forage builtin:bands --instances f.gdp", /there is no map here/],
  ["judge forage builtin:bands --set start=1,256", /start must be random or X,Y/],
  ["generate forage --out maps", /required option '--count/],
  ["new forage --lang cobol entry", /unknown language "cobol"/],
  ["jugde", /Did you mean judge\?/],
])("tiltyard %s is bad input", async (command, message) => {
  const cwd = scratch({
    "f.gdp": "a DSUDSUSUSLRSLDSDUSRS",
    "bad.gdp": "\nb UDLRSUDLRS",
    "m.elevation.txt": "",
  });
  const { status, stdout, stderr } = await tiltyard(command.split(" "), { cwd });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n +at /);
  expect([status, stdout]).toEqual([2, ""]);
});

test("our own fault exits with 1 and no stack trace", async () => {
  const { status, stderr } = await tiltyard(["judge", DICE, "builtin:faulty"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("the die is lost")]);
  expect(stderr).not.toMatch(/\n +at /);
});

test("--json leaves one object alone on stdout", async () => {
  const { status, stdout } = await tiltyard([
    "judge",
    DICE,
    "builtin:best",
    "--seed",
    "1",
    "--trials",
    "2",
    "--json",
    "--set=chatty",
  ]);
  const number = expect.any(Number);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    contest: "dice",
    seed: "1",
    results: [
      {
        rank: 1,
        entry: "best",
        score: number,
        interval: [number, number],
        scores: [number, number],
        verdicts: ["ok", "ok"],
      },
    ],
  });
});

test("a starter scores, a failed entry comes last with its reason, and the exit status is 0", async () => {
  const cwd = scratch({ "broken.c": "int Next_Move(" });
  await tiltyard(["new", "forage", "--lang", "c", "mine"], { cwd });
  const { status, stdout, stderr } = await tiltyard(
    ["judge", "forage", "broken.c", "mine", "--seed=1"],
    { cwd },
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /1 +mine +\d{3}\.\d .* to .* ok\n +2 +broken +0\.0 .* compile-error 10\/10/,
  );
  expect(stdout).toMatch(/broken: compile-error: broken.c:1:\d+: error/);
  expect(stdout).toContain("Equal scores share a rank.");
  expect(stderr).not.toMatch(/ANSI/);
});

test("new and generate never overwrite a user's file", async () => {
  const cwd = scratch();
  for (const [command, file] of [
    ["new forage --lang c mine", "mine/entry.c"],
    ["generate forage --count 1 --seed 1 --out maps", "maps/map0001.food.txt"],
  ]) {
    expect((await tiltyard(command.split(" "), { cwd })).status).toBe(0);
    writeFileSync(join(cwd, file), "my work");
    expect((await tiltyard(command.split(" "), { cwd })).stderr).toMatch(
      /exists with other contents/,
    );
    expect(readFileSync(join(cwd, file), "utf8")).toBe("my work");
  }
});

test("list shows the contests, and one contest's options and built-ins", async () => {
  expect((await tiltyard(["list"])).stdout).toMatch(
    /^plants +Grid plants.*\nforage +Fractal World/,
  );
  expect((await tiltyard(["list", "forage"])).stdout).toMatch(
    /time-limit=5[\s\S]*builtin:billiard/,
  );
});
