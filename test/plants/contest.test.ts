import { expect, test } from "vitest";
import { judge } from "../../dist/index.js";
import { Random } from "../../src/core/random.ts";
import { tiltyard } from "../support/index.ts";

function field(...kinds) {
  const random = new Random(5);
  const gene = () => Array.from({ length: 20 }, () => random.pick("UDLRS")).join("");
  return kinds.map((kind, i) => `g${i} ${gene()} ${kind}`);
}

const play = (lines, more = {}) =>
  judge({
    contest: "plants",
    entries: [{ path: "f.gdp", text: lines.join("\n") }],
    trials: 3,
    seed: 1,
    ...more,
  });

test("each division of five or more is played with its own genes alone", async () => {
  const lines = field(...Array(5).fill("evolved"), ...Array(4).fill("designed"), "");
  const notes = [];
  const run = await play(lines, { onNote: (note) => notes.push(note) });
  expect(run.results).toHaveLength(10);
  expect(run.practice).toBe(false);
  expect(run.divisions.map((division) => division.name)).toEqual(["evolved"]);
  expect(run.divisions[0].results).toEqual((await play(lines.slice(0, 5))).results);
  expect(notes).toEqual(["The designed division does not take place: it has 4 genes and needs 5."]);
});

test("the order of the genes changes nothing, and wrap does", async () => {
  const lines = field("", "", "", "", "");
  const run = await play(lines);
  expect(await play(lines.toReversed())).toEqual(run);
  expect((await play(lines, { options: { wrap: true } })).results).not.toEqual(run.results);
});

test("a small field is labelled as practice", async () => {
  const { stdout } = await tiltyard(["judge", "plants", "S".repeat(20), "--trials", "2"]);
  expect(stdout).toMatch(/Practice only/);
  expect(stdout).toMatch(/1 +S{20} +3\.000/);
});

test("the trace marks impossible letters and draws the grown plant", async () => {
  const { stdout } = await tiltyard(["trace", "plants", "builtin:example"]);
  expect(stdout.match(/\d+(?= . \(not!\))/g).join()).toBe("3,6,7,8,9,11,17");
  const last = stdout.split("\n\n").at(-2).split("\n");
  expect(last.map((line) => line.slice(26))).toEqual([
    "20 S",
    "step 27",
    ". . o",
    ". . s",
    "o s s",
    "s . .",
    "s S .",
  ]);
});
