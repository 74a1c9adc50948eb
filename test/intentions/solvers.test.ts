import fc from "fast-check";
import { describe, expect, test } from "vitest";
import contest from "../../src/contests/intentions/contest.ts";
import { drawScenario, writeScenario } from "../../src/contests/intentions/library.ts";
import { Random } from "../../src/core/random.ts";
import { check, optimum } from "./plain.ts";
import {
  action,
  anyXml,
  DOMAINS,
  generate,
  goal,
  plan,
  play,
  RULES,
  read,
  STILL,
  xml,
} from "./support.ts";

const QUICK = { best: { effort: 0.02 }, mcts: { expansions: 10, rollouts: 2 } };
const CASES = RULES.flatMap((rules) => DOMAINS.map((domain) => [domain, rules]));
const withRates = (text, changeRate, lateGoals, seed = 1) => {
  const forest = read(text);
  return { forest, scenario: drawScenario(forest, { changeRate, lateGoals }, new Random(seed)) };
};

test.each(CASES)(
  "the plain checker agrees with every solver's run: %s, %s",
  async (domain, rules) => {
    const instance = generate({ domain, trees: 6, "change-rate": 0.05 });
    const files = contest.instances.write(instance);
    for (const name of Object.keys(contest.builtins)) {
      const { score, verdict, detail } = await play(instance, name, { rules, ...QUICK[name] });
      expect(verdict).toBe("ok");
      expect(check(...files, rules, detail.recording.moves).score).toBe(score);
      expect(detail.missed).toHaveLength(6 - score);
    }
  },
);

test("the checker agrees when there are more intentions than bits in a word", async () => {
  const instance = generate({ trees: 70, actions: 2, subgoals: 1, plans: 2 });
  const { score, detail } = await play(instance, "random");
  expect(
    check(...contest.instances.write(instance), "competition", detail.recording.moves).score,
  ).toBe(score);
});

test("the baselines take their turns in order", async () => {
  const twoSteps = (name, needs) =>
    goal("G", "", plan("P", needs, action(`${name}1`, "", ""), action(`${name}2`, "", "")));
  const instance = withRates(
    xml("a b", twoSteps("A", ""), twoSteps("B", "a b"), twoSteps("C", "a")),
    0,
    0,
  );
  const order = async (name) =>
    (await play(instance, name)).detail.recording.moves
      .map((move) => instance.forest.names[move])
      .join(" ");
  expect(await order("fifo")).toBe("A1 A2 B1 B2 C1 C2");
  expect(await order("round-robin")).toBe("A1 B1 C1 A2 B2 C2");
  expect(await order("coverage")).toBe("B1 B2 C1 C2 A1 A2");
});

describe.each(RULES)("under the %s rules", (rules) => {
  test("best and mcts find the exact optimum of small forests where fifo does not", async () => {
    const totals = { exact: 0, best: 0, mcts: 0, fifo: 0 };
    for (let seed = 0; seed < 15; seed++) {
      const instance = generate(
        { ...STILL, trees: 3, plans: 1, subgoals: 1, actions: 3, variables: 5, writable: 3 },
        seed,
      );
      totals.exact += optimum(...contest.instances.write(instance), rules);
      for (const name of ["best", "mcts", "fifo"])
        totals[name] += (await play(instance, name, { rules })).score;
    }
    expect(totals).toMatchObject({ best: totals.exact, mcts: totals.exact });
    expect(totals.fifo).toBeLessThan(totals.exact);
  });

  test("best finds the exact optimum of forests of any shape", async () => {
    const property = fc.asyncProperty(anyXml(1, 3), async (text) => {
      const instance = withRates(text, 0, 0);
      const exact = optimum(text, writeScenario(instance.forest, instance.scenario), rules);
      expect(await play(instance, "best", { rules })).toMatchObject({
        score: exact,
        verdict: "ok",
      });
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("best plays legally in a stormy world on forests of any shape", async () => {
    const property = fc.asyncProperty(anyXml(2, 5), fc.nat(), async (text, seed) => {
      const outcome = await play(withRates(text, 0.3, 0.5, seed), "best", { rules, effort: 0.005 });
      expect(outcome.verdict).toBe("ok");
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("best achieves every goal of a forest full of conflict", async () => {
    const instance = generate({
      ...STILL,
      depth: 4,
      trees: 20,
      subgoals: 2,
      plans: 1,
      actions: 5,
      variables: 40,
      writable: 30,
    });
    expect((await play(instance, "fifo", { rules })).score).toBeLessThan(15);
    expect((await play(instance, "best", { rules })).score).toBe(20);
  });
});

test("best avoids a plan that depends on the world staying as it is", async () => {
  const steps = (name, needs) =>
    [1, 2, 3, 4, 5, 6].map((index) => action(`${name}${index}`, needs, ""));
  const text = xml(
    "a",
    goal("G", "", plan("Risky", "", ...steps("R", "a")), plan("Safe", "", ...steps("S", ""))),
  );
  for (let seed = 0; seed < 10; seed++) {
    const instance = withRates(text, 0.2, 0, seed);
    const [first] = (await play(instance, "best", { rules: "literature", seed })).detail.recording
      .moves;
    expect(instance.forest.names[first]).toBe("S1");
  }
});

test("best finishes one tree before it starts another, so that few needs are exposed", async () => {
  const tree = (name) =>
    goal(
      "G",
      "",
      plan("P", "", action(name, "", name), ...Array(150).fill(action(name, name, ""))),
    );
  const instance = withRates(xml("!a !b !c", tree("a"), tree("b"), tree("c")), 1e-6, 0);
  const { moves } = (await play(instance, "best", QUICK.best)).detail.recording;
  const order = moves.map((move) => instance.forest.names[move]).join("");
  expect(order.match(/a+|b+|c+/g).map((run) => run.length)).toEqual([151, 151, 151]);
});

test("best misses under a goal a forest in the default changing world, on little effort", async () => {
  let missed = 0;
  for (let seed = 0; seed < 10; seed++)
    missed += 30 - (await play(generate({}, seed), "best", { effort: 0.01 })).score;
  expect(missed).toBeLessThan(10);
});

test.each(["best", "mcts", "random"])("%s repeats its moves for the same seed", async (name) => {
  const instance = generate({ trees: 6 });
  const moves = async (seed) =>
    (await play(instance, name, { seed, ...QUICK[name] })).detail.recording.moves;
  expect(await moves(1)).toEqual(await moves(1));
  expect(await moves(1)).not.toEqual(await moves(2));
});
