import { describe, expect, test } from "vitest";
import contest from "../../src/contests/intentions/contest.ts";
import { readScenario, writeForest } from "../../src/contests/intentions/library.ts";
import { InputError } from "../../src/core/errors.ts";
import { action, DOMAINS, generate, goal, optionsOf, plan, play, read, xml } from "./support.ts";

const CLEAN = xml("a !b", goal("G", "b", plan("P", "a", action("A", "a a", "b !a"))));

test("a forest is read in document order", () => {
  const forest = read(CLEAN);
  expect(forest.names).toEqual(["G", "P", "A"]);
  expect([...forest.literals]).toEqual([3, 1, 1, 1, 3, 0]);
  expect(forest.variables[1]).toEqual({ name: "b", stochastic: true, initial: false });
});

test.each([
  ["GenGPT's value", CLEAN.replaceAll("initVal", "value")],
  ["a plan's summary", CLEAN.replace('name="P"', 'name="P" postcondition="(a,false);"')],
  ["an empty in-condition", CLEAN.replace('name="P"', 'name="P" in-condition=""')],
  [
    "other letter case",
    CLEAN.replaceAll("Plan", "plan")
      .replaceAll("true", "TRUE")
      .replaceAll("precondition", "preCondition"),
  ],
  ["other spacing", CLEAN.replaceAll("(a,true)", " ( a , true ) ").replaceAll("), (", ");(")],
  ["a prologue", `\n\n<?xml version="1.0"?><!DOCTYPE Forest><!-- mine -->${CLEAN}`],
])("%s makes no difference", (_, text) => {
  expect(read(text)).toEqual(read(CLEAN));
});

test("any name survives writing", () => {
  const forest = read(
    CLEAN.replaceAll(/(?<=["(])a(?=[",])/g, "0n(x,y)&amp;&lt;").replace('"G"', '"&quot;&#10;>"'),
  );
  expect(forest.variables[0].name).toBe("0n(x,y)&<");
  expect(read(writeForest(forest))).toEqual(forest);
});

test.each(DOMAINS)("a generated instance survives its files: %s", (domain) => {
  const instance = generate({ domain, trees: 4 });
  const files = contest.instances.write(instance).map((text) => ({ path: "f", text }));
  expect(contest.instances.read(files, optionsOf())).toEqual(instance);
});

const nested = (levels) =>
  xml("a", `${"<Goal><Plan>".repeat(levels)}<Action/>${"</Plan></Goal>".repeat(levels)}`);

test.each([
  [CLEAN.replace("</Plan>", ""), /^f.xml:7: broken XML/],
  [CLEAN.slice(0, -10), /^f.xml:8: broken XML: unclosed tag/],
  ["", /^f.xml:1: broken XML/],
  [`\n\n${CLEAN.replace("(a,false)", "(z,false)")}`, /^f.xml:7: undeclared variable "z"/],
  [CLEAN.replace("(a,false)", "(a,maybe)"), /^f.xml:5: cannot read the condition/],
  [CLEAN.replace("postcondition", "postcondtion"), /^f.xml:5: .*Did you mean postcondition/],
  [CLEAN.replace("<Action", "<Acton"), /^f.xml:5: .*Did you mean Action/],
  [xml("a", goal("G", "", action("A", "", ""))), /^f.xml:4: Action cannot be in Goal/],
  [xml("a a", goal("G", "")), /^f.xml:2: "a" is declared twice/],
  [CLEAN.replace('initVal="true"', 'initVal="1"'), /^f.xml:2: the initial value must be/],
  [xml("a"), /has no Goal/],
  [CLEAN.replace("<Plan", "<![CDATA[x]]><Plan"), /^f.xml:4: stray text/],
  [
    `<!DOCTYPE Forest [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>${CLEAN}`,
    /^f.xml:1: a DOCTYPE may not declare/,
  ],
  [CLEAN.replace('"G"', '"&outside;"'), /^f.xml:3: broken XML: undefined entity/],
  [nested(100_000), /^f.xml:3: elements nest more than 1000 deep/],
  [CLEAN.replace('name="P"', 'name="P" in-condition="(a,true);"'), /^f.xml:4: an in-condition/],
  [CLEAN.replace('name="a"', 'name="a" prob="0.5"'), /^f.xml:2: the partially ordered dialect/],
  [
    CLEAN.replace('name="A"', 'name="A" prerequisite="P;"'),
    /^f.xml:5: the partially ordered dialect/,
  ],
  [CLEAN.replace(/<Environment>.*\n/, ""), /^f.xml:2: the GenGPT 2016 dialect/],
])("bad forest %# is refused with its line", (text, message) => {
  expect(() => read(text)).toThrow(InputError);
  expect(() => read(text)).toThrow(message);
});

test("the deepest forest allowed is played", async () => {
  const scenario = { changeRate: 0, lateGoals: 0, initial: [1], arrivals: [1], changes: [] };
  expect((await play({ forest: read(nested(499)), scenario }, "best")).score).toBe(1);
});

describe("a scenario", () => {
  const good = {
    version: 1,
    changeRate: 0,
    lateGoals: 0,
    initial: { a: true, b: false },
    arrivals: [1],
    changes: [],
  };
  const readText = (text) => readScenario({ path: "s.json", text }, read(CLEAN));
  const readWith = (parts) => readText(JSON.stringify({ ...good, ...parts }));

  test("may list its changes in any order", () => {
    expect(
      readWith({
        changes: [
          [9, "a", false],
          [2, "b", true],
        ],
      }).changes,
    ).toEqual([2, 3, 9, 0]);
  });

  test.each([
    [{ version: 2 }, /"version": 1/],
    [{ arivals: [] }, /Did you mean arrivals/],
    [{ changeRate: 2 }, /changeRate must be/],
    [{ initial: { a: true } }, /initial must make "b" true or false/],
    [{ initial: { a: true, b: true, z: true } }, /"z", which the forest does not declare/],
    [{ arrivals: [1, 1] }, /arrivals must list 1 tick/],
    [{ arrivals: [1e12] }, /arrivals must list/],
    [{ changes: [[0, "a", true]] }, /change 1 must be/],
  ])("refuses %j", (parts, message) => {
    expect(() => readWith(parts)).toThrow(message);
  });

  test("that is not JSON is refused with its line", () => {
    expect(() => readText('{\n"version": 1,\n}')).toThrow(/^s.json:3: broken JSON/);
  });
});
