import fc from "fast-check";
import { describe, expect, test } from "vitest";
import contest from "../../src/contests/intentions/contest.ts";
import { drawScenario } from "../../src/contests/intentions/library.ts";
import { InputError } from "../../src/core/errors.ts";
import { Random } from "../../src/core/random.ts";
import { optimum, parse } from "./plain.ts";
import { generate, optionsOf, RULES, STILL } from "./support.ts";

const between = (min, max) => fc.integer({ min, max });
const SIZES = {
  synthetic: {
    depth: between(1, 3),
    subgoals: between(0, 2),
    plans: between(1, 2),
    actions: between(1, 4),
    variables: between(4, 6),
    writable: between(1, 3),
    "leaf-chance": fc.constantFrom(0, 0.5),
  },
  logistics: { stops: between(4, 8), shortcuts: between(0, 4), capacity: between(1, 2) },
  blocks: { blocks: between(3, 5), height: between(1, 3) },
  lift: { floors: between(2, 5), capacity: between(1, 2) },
};

test.each(Object.keys(SIZES))(
  "every %s tree is achievable alone, under both rule sets",
  (domain) => {
    const property = fc.property(fc.record(SIZES[domain]), fc.nat(), (sizes, seed) => {
      const [text, scenario] = contest.instances.write(
        generate({ ...STILL, ...sizes, domain, trees: 2 }, seed),
      );
      const trees = text.match(/^ {2}<Goal.*?^ {2}<\/Goal>/gms);
      expect(trees).toHaveLength(2);
      for (const tree of trees)
        for (const rules of RULES) expect(optimum(tree, scenario, rules)).toBe(1);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  },
);

test("a synthetic tree has the shape asked for, and writes no more than it may", () => {
  const { forest } = generate({
    trees: 1,
    depth: 3,
    subgoals: 2,
    plans: 2,
    actions: 4,
    writable: 5,
  });
  expect([0, 1, 2].map((kind) => forest.kind.filter((found) => found === kind).length)).toEqual([
    21, 42, 168,
  ]);
  const writes = (node) => [...node.effect.map(([name]) => name), ...node.children.flatMap(writes)];
  const [root] = parse(contest.instances.write({ forest })[0]);
  expect(new Set(writes(root).filter((name) => name !== "G-0")).size).toBe(5);
});

test.each([
  [{ variables: 10, writable: 10 }, /writable \(10\) must be less than variables/],
  [{ depth: 100, subgoals: 100 }, /over 1,500,000 nodes/],
  [{ domain: "logistics", stops: 4, shortcuts: 5 }, /room for 4 shortcuts/],
  [{ domain: "blocks", blocks: 3, height: 4 }, /needs more than 3 blocks/],
  [{ variables: 2000, trees: 2000, "change-rate": 1 }, /Lower change-rate/],
])("%j is refused", (given, message) => {
  expect(() => generate(given)).toThrow(
    expect.objectContaining({ constructor: InputError, message: expect.stringMatching(message) }),
  );
});

describe("a drawn scenario", () => {
  // Each tree's shortest execution is 2 actions, so goals arrive by tick 100.
  const { forest } = generate({ trees: 100, depth: 1, actions: 2, variables: 50 });
  const draw = (changeRate, lateGoals, seed = 1) =>
    drawScenario(forest, { changeRate, lateGoals }, new Random(seed));

  test("has the share of late goals, rounded down, within the window", () => {
    expect(
      [0, 0.29, 0.299].map((share) => draw(0, share).arrivals.filter((tick) => tick > 1).length),
    ).toEqual([0, 29, 29]);
    const ticks = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((seed) => draw(0, 1, seed).arrivals);
    expect([Math.min(...ticks), Math.max(...ticks)]).toEqual([2, 100]);
  });

  test("sets each stochastic variable by a fair coin at the change rate", () => {
    const { changes } = draw(0.2, 0);
    const literals = changes.filter((_, index) => index % 2 === 1 && changes[index - 1] <= 301);
    expect(Math.abs(literals.length - 0.2 * 50 * 300)).toBeLessThan(4 * 49);
    expect(
      Math.abs(literals.filter((literal) => literal % 2).length - literals.length / 2),
    ).toBeLessThan(4 * 28);
    expect(Math.max(...literals) >> 1).toBe(49);
    expect(draw(1, 0).changes.filter((tick, index) => index % 2 === 0 && tick === 2)).toHaveLength(
      50,
    );
  });
});

describe("the contest", () => {
  const instance = generate({ trees: 10 });
  async function outcome(played, name, given, world) {
    const programs = [{ kind: "builtin", name, parameters: {} }];
    const match = {
      options: optionsOf(given),
      instance: played,
      programs,
      world: new Random(world),
      agent: new Random(name),
      recording: true,
    };
    return (await contest.play(match, { cpuSeconds: () => 0 }))[0];
  }
  const scenario = async (...given) => (await outcome(...given)).detail.recording.scenario;

  test("gives every entry the same scenario for a bare forest", async () => {
    const bare = { forest: instance.forest };
    const [one, other] = [
      await scenario(bare, "fifo", {}, 1),
      await scenario(bare, "random", {}, 1),
    ];
    const shared = Math.min(one.changes.length, other.changes.length);
    expect(shared).toBeGreaterThan(0);
    expect(one.changes.slice(0, shared)).toEqual(other.changes.slice(0, shared));
    expect(one).toMatchObject({ changeRate: 0.01, arrivals: Array(10).fill(1) });
  });

  test("plays a saved scenario, redrawing only the part whose rate is overridden", async () => {
    expect(await scenario(instance, "fifo", {}, 1)).toEqual(
      await scenario(instance, "fifo", {}, 2),
    );
    expect(await scenario(instance, "fifo", { "change-rate": 0 }, 1)).toEqual({
      ...instance.scenario,
      changeRate: 0,
      changes: [],
    });
  });

  test("reports goals, times and misses", () => {
    const missed = [
      {
        intention: 0,
        goal: "G",
        status: "blocked",
        step: "A",
        literal: "(a,true)",
        cause: { by: "world", tick: 7 },
      },
    ];
    const { lines } = contest.report([
      {
        instance: "one",
        outcome: { score: 1, detail: { goals: 2, missed, decisionMicroseconds: [1000, 6000] } },
      },
      {
        instance: "two",
        outcome: { score: 2, detail: { goals: 2, missed: [], decisionMicroseconds: [2000] } },
      },
    ]);
    expect(lines).toEqual([
      "goals: 1/2 2/2, average 1.50",
      "3 decisions, in ms: mean 3.000, median 2.000, p99 5.920, max 6.000",
      "one: G needs (a,true) at A, undone by an outside change at tick 7",
    ]);
  });
});
