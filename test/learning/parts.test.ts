// The learners' building blocks, against plain versions and values worked out by hand.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rulesFor } from "../../src/contests/learning/environments/catalogue.ts";
import { encodingOf } from "../../src/contests/learning/environments/encoding.ts";
import { Acs2, box, DynaQ, discrete, QLearning, Xcs } from "../../src/contests/learning/index.ts";
import { transitionsOf } from "../../src/contests/learning/knowledge.ts";
import { solve } from "../../src/contests/learning/learners/planner/value-iteration.ts";
import { RuleIndex, RuleSet } from "../../src/contests/learning/learners/rule-index.ts";
import { StateIndex } from "../../src/contests/learning/learners/state-index.ts";
import { Random } from "../../src/core/random.ts";

const spacesOf = (sizes, n = 1) => ({
  observationSpace: discrete(sizes),
  actionSpace: { n },
  stepLimit: 9,
});

function show(learner, before, after, reward = 0, ending = {}) {
  const action = learner.act(before);
  learner.learn({ observation: after, reward, terminated: false, truncated: false, ...ending });
  return action;
}

test("the rule index finds what a scan finds, as rules come and go", () => {
  const sizes = fc.array(fc.constantFrom(1, 3, 40, 2500), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(sizes, fc.nat(), (bins, seed) => {
      const [random, index, found, rules] = [
        new Random(seed),
        new RuleIndex(bins),
        new RuleSet(),
        [],
      ];
      for (let i = 0; i < 300; i++) {
        const ends = (size) => [random.below(size), random.below(size + 2)].sort((a, b) => a - b);
        rules.push({ condition: bins.flatMap(ends), slot: -1 });
        index.add(rules.at(-1));
        if (i % 3 === 0) index.remove(rules.splice(random.below(rules.length), 1)[0]);
        if (i % 20 > 0) continue;
        const codes = Int32Array.from(bins, (size) => random.below(size));
        index.match(codes, found);
        const scanned = rules.filter(({ condition }) =>
          codes.every((code, f) => code >= condition[2 * f] && code <= condition[2 * f + 1]),
        );
        const slots = (list) => list.map((rule) => rule.slot).sort();
        expect(slots(found.rules.slice(0, found.size))).toEqual(slots(scanned));
      }
    }),
    { numRuns: 25 },
  );
});

test("the state index numbers states as a Map does", () => {
  const [random, index, numbers] = [new Random(1), new StateIndex(3), new Map()];
  for (let i = 0; i < 3000; i++) {
    const codes = Int32Array.of(random.below(12), random.below(12), random.below(12));
    expect(index.find(codes)).toBe(numbers.get(codes.join()) ?? -1);
    if (!numbers.has(codes.join())) numbers.set(codes.join(), numbers.size);
    expect(index.intern(codes)).toBe(numbers.get(codes.join()));
  }
});

test("planning agrees with plain value iteration on random worlds, with chance and losses", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 12 }), fc.nat(), (states, seed) => {
      const random = new Random(seed);
      const anywhere = () => (random.chance(0.1) ? -2 : random.below(states));
      const nexts = Array.from({ length: 2 * states }, anywhere);
      const rewards = nexts.map(() => random.below(7) - 3);
      const outcomes = nexts.map(
        (next) => new Map([[next, 3], ...(random.chance(0.3) ? [[anywhere(), 1]] : [])]),
      );
      let expected = nexts.map(() => 0);
      for (let sweep = 0; sweep < 150; sweep++) {
        const worth = (next) =>
          next < 0 ? 0 : Math.max(expected[2 * next], expected[2 * next + 1]);
        expected = outcomes.map((counts, pair) => {
          const total = [...counts.values()].reduce((a, b) => a + b);
          return [...counts].reduce(
            (sum, [next, n]) => sum + (0.8 * n * worth(next)) / total,
            rewards[pair],
          );
        });
      }
      const scattered = new Map([...outcomes.entries()].filter(([, counts]) => counts.size > 1));
      const values = solve({ actions: 2, nexts, rewards, usualReward: -1, scattered }, 0.8);
      return expected.every((value, pair) => Math.abs(value - values[pair]) < 1e-6);
    }),
  );
});

test("where steps cost, a known way to the end beats a state about which nothing is known", () => {
  const [nexts, rewards] = [
    [1, 2, -1, -1, -2, -2],
    [-1, -1, 0, 0, -1, -1],
  ];
  const values = solve({ actions: 2, nexts, rewards, usualReward: -1, scattered: new Map() }, 0.75);
  expect([...values.slice(0, 3)]).toEqual([-4, -1.75, -Infinity]);
});

test("knowledge is measured on 2n - 3 and 4n(n - 1) - 2 transitions, and on bin midpoints", () => {
  const transitions = (id, bins) => {
    const rules = rulesFor(id, {});
    return transitionsOf(rules, encodingOf(rules.observationSpace, { bins }));
  };
  expect(transitions("corridor-20-v0")).toHaveLength(37);
  expect(transitions("grid-20-v0")).toHaveLength(1518);
  expect(transitions("real-multiplexer-3bit-v0", [10])).toHaveLength(2000);
  expect(transitions("real-multiplexer-3bit-v0", [2])[0]).toEqual([
    [0.25, 0.25, 0.25, 0],
    0,
    [0.25, 0.25, 0.25, 1],
  ]);
});

describe("ACS2", () => {
  const written = (learner) =>
    learner
      .model()
      .rules.map(({ condition, effect, quality }) => {
        const text = (part) => part.map((codes) => codes?.[0] ?? "#").join("");
        return `${text(condition)} ${text(effect)} ${quality}`;
      })
      .sort();

  test("covers, confirms, marks, corrects, tells apart and removes", () => {
    const learner = new Acs2(spacesOf([3, 3]), { beta: 0.5, theta_i: 0.2 });
    show(learner, [0, 0], [0, 0]);
    expect(written(learner)).toEqual(["## ## 0.5"]);
    show(learner, [0, 0], [0, 0]);
    expect(written(learner)).toEqual(["## ## 0.75"]);
    // Its child covers the change, and the covering rule, being the same, then confirms it.
    show(learner, [1, 0], [2, 0]);
    expect(written(learner)).toEqual(["## ## 0.375", "1# 2# 0.75"]);
    // Only the first feature differs from the mark.
    show(learner, [0, 0], [0, 0]);
    expect(written(learner)).toEqual(["## ## 0.375", "0# ## 0.5", "1# 2# 0.75"]);
    show(learner, [1, 0], [2, 0]);
    expect(written(learner)).toEqual(["0# ## 0.5", "1# 2# 0.9375"]);
  });

  test.each([
    [{ terminated: true }, {}, 0],
    [{ truncated: true }, {}, 0.5 * 0.9 * (0.5 * 50)],
    [{ truncated: true }, { bootstrap: false }, 0],
  ])("after %o with %o, a reward becomes %d", (ending, parameters, expected) => {
    const learner = new Acs2(spacesOf([3]), { beta: 0.5, gamma: 0.9, ...parameters });
    show(learner, [1], [2], 100, { terminated: true });
    show(learner, [0], [1], 0, ending);
    expect(learner.model().rules.map((rule) => rule.reward)).toEqual([50, expected]);
  });

  test.each(["action-delay", "knowledge-array"])(
    "%s takes turns among equal actions",
    (strategy) => {
      const learner = new Acs2(spacesOf([2], 3), { strategy, epsilon: 1, bias: 1 });
      expect(Array.from({ length: 7 }, () => show(learner, [0], [1]))).toEqual([
        0, 1, 2, 0, 1, 2, 0,
      ]);
    },
  );

  test("the optimistic strategy raises a covering rule's quality", () => {
    const learner = new Acs2(spacesOf([2]), { strategy: "optimistic" });
    show(learner, [0], [1]);
    expect(written(learner)).toEqual(["0 1 0.8"]);
  });

  test("epsilon decays", () => {
    const late = (epsilon_decay) => {
      const learner = new Acs2(spacesOf([2], 2), { epsilon: 1, epsilon_decay, seed: 1 });
      const play = () => {
        const reward = learner.act([0]);
        learner.learn({ observation: [1], reward, terminated: true, truncated: false });
        return reward;
      };
      return Array.from({ length: 400 }, play)
        .slice(200)
        .reduce((a, b) => a + b);
    };
    expect(late(0)).toBeLessThan(125);
    expect(late(0.01)).toBeGreaterThan(190);
  });
});

test("Q-learning looks past a truncation but not past an end, and Dyna-Q rehearses", () => {
  const values = (learner, ending) => {
    show(learner, [1], [2], 100, { terminated: true });
    show(learner, [0], [1], 0, ending);
    return learner.model().values;
  };
  const parameters = { beta: 0.5, gamma: 0.9 };
  expect(values(new QLearning(spacesOf([3]), parameters), { truncated: true })).toEqual([
    50, 0, 22.5,
  ]);
  expect(values(new QLearning(spacesOf([3]), parameters), { terminated: true })).toEqual([
    50, 0, 0,
  ]);
  expect(values(new DynaQ(spacesOf([3]), { ...parameters, rehearsals: 300, seed: 1 }), {})).toEqual(
    [100, 0, 90],
  );
});

test("XCS with linear prediction fits a plane with one rule, where constants need many", () => {
  const topRule = (prediction) => {
    const spaces = { observationSpace: box([0, 0], [1, 1]), actionSpace: { n: 1 }, stepLimit: 1 };
    const [learner, random] = [
      new Xcs(spaces, { prediction, population: 200, seed: 1 }),
      new Random(2),
    ];
    for (let i = 0; i < 4000; i++) {
      const point = [random.uniform(), random.uniform()];
      show(learner, point, point, 5 + 4 * point[0] - 2 * point[1], { terminated: true });
    }
    return learner.model().rules[0];
  };
  const { condition, weights } = topRule("linear");
  expect(condition.flat()).toEqual([0, 1, 0, 1]);
  expect(weights.map((weight) => Number(weight.toFixed(2)))).toEqual([6, 4, -2]);
  expect(topRule("constant").numerosity).toBeLessThan(30);
});
