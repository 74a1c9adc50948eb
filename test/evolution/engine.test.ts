import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../src/core/random.ts";
import { evolve } from "../../src/evolution/evolve.ts";
import { race } from "../../src/evolution/race.ts";
import { lexicase, tournament } from "../../src/evolution/selection.ts";
import { perform } from "../../src/evolution/tasks.ts";

const ones = (bits) => bits.filter(Boolean).length;

/** Counts the ones in 30 bits, under noise that is as large as three of them. */
const noisyOnes = {
  create: (random) => Array.from({ length: 30 }, () => random.below(2)),
  vary: (parent, mate, random) =>
    parent.map((bit, i) => (random.chance(0.04) ? 1 - bit : random.pick([bit, mate[i]]))),
  evaluate: (genomes, { set, instances }) =>
    genomes.map((bits) =>
      instances.map((i) => ones(bits) + new Random(`${set} ${i} ${bits}`).between(-3, 3)),
    ),
  measure: (bits) => ({ ones: ones(bits) }),
};
const settings = {
  population: 24,
  islands: 2,
  validation: 30,
  test: 30,
  interval: 2,
  migration: 3,
};

function shares(select, genomes) {
  const random = new Random(1);
  const drawn = Array.from({ length: 20_000 }, () => select(random));
  return genomes.map((genome) => drawn.filter((one) => one === genome).length / drawn.length);
}
const near = (values) => values.map((value) => expect.closeTo(value, 1.5));

test("a tournament of two picks rank r of n with chance (2(n - r) - 1) / n²", () => {
  const ranked = [..."abcd"].map((genome) => ({ genome, scores: [] }));
  expect(shares(tournament(ranked, 2), [..."abcd"])).toEqual(
    near([7 / 16, 5 / 16, 3 / 16, 1 / 16]),
  );
});

test("lexicase picks specialists over an all-rounder with a better mean", () => {
  const scores = { even: [8, 8], left: [10, 0], right: [0, 10], a: [0, 0], b: [0, 0], out: [0] };
  const ranked = Object.entries(scores).map(([genome, scores]) => ({ genome, scores }));
  expect(shares(lexicase(ranked), ["even", "left", "right"])).toEqual(near([0, 0.5, 0.5]));
});

test("a race without noise sorts its field, and gives the leaders the most trials", () => {
  const fields = fc.uniqueArray(fc.integer(), { minLength: 1 });
  fc.assert(
    fc.property(fields, fc.integer({ min: 1, max: 4 }), (values, cut) => {
      const asked = [];
      const ranked = race(values, { trials: 2, rounds: 3, cut }, 100, (field, instances) => {
        asked.push(...instances);
        return field.map((value) => instances.map(() => value));
      });
      expect(ranked.map(({ genome }) => genome)).toEqual(values.toSorted((a, b) => b - a));
      expect(asked).toEqual(Array.from({ length: 14 }, (_, i) => 100 + i));
      const finalists = ranked.filter(({ scores }) => scores.length === 14);
      expect(finalists).toEqual(ranked.slice(0, Math.ceil(values.length / cut ** 2)));
    }),
    { seed: 1 },
  );
});

test.each(["tournament", "lexicase"])("%s selection solves a noisy problem", async (selection) => {
  const request = { seed: 1, evaluations: 9000, settings: { ...settings, selection } };
  const { champion, testScores, state } = await evolve(noisyOnes, request);
  expect(ones(champion)).toBe(30);
  expect(testScores).toHaveLength(30);
  expect(state.logbook[0].ones).toBeLessThan(26);
  const validations = state.logbook.map((row) => row.validation);
  expect(validations).toEqual(validations.toSorted((a, b) => a - b));
});

test.each([false, true])("resuming changes nothing (co-evolving: %s)", async (coevolves) => {
  const problem = { ...noisyOnes, coevolves };
  const request = { seed: "r", evaluations: 2500, settings };
  const whole = await evolve(problem, request);
  const first = await evolve(problem, { ...request, onGeneration: (s) => s.generation < 4 });
  expect(first.state.generation).toBe(4);
  // Tasks finish out of order, as they do on workers.
  const delegate = async (task) => {
    await new Promise((resolve) => setTimeout(resolve, task.island === 0 ? 2 : 0));
    return perform(problem, structuredClone(task));
  };
  const from = JSON.parse(JSON.stringify(first.state));
  expect(await evolve(problem, { ...request, from, delegate })).toEqual(whole);
  expect(whole.state.archive.length > 0).toBe(coevolves);
});

test("evaluations are counted, and only the champion meets the test instances", async () => {
  const calls = [];
  const evaluate = (genomes, trials) => {
    calls.push({ genomes, ...trials });
    return noisyOnes.evaluate(genomes, trials);
  };
  let counted = 0;
  const onGeneration = () => {
    counted = calls.reduce((sum, call) => sum + call.genomes.length * call.instances.length, 0);
  };
  const request = { seed: 2, evaluations: 1000, settings, onGeneration };
  const { state, champion } = await evolve({ ...noisyOnes, evaluate }, request);
  expect(state.evaluations).toBe(counted);
  const tested = calls.filter(({ set }) => set === "test").flatMap(({ genomes }) => genomes);
  expect(new Set(tested)).toEqual(new Set([champion]));
});

test("an island's winner migrates, and not before its time", async () => {
  const constant = {
    create: (random) => random.below(1e9),
    vary: (parent) => parent,
    evaluate: (genomes, { instances }) => genomes.map((value) => instances.map(() => value)),
  };
  const shared = [];
  const onGeneration = ({ islands: [a, b] }) => shared.push(a.includes(b[0])) < 3;
  await evolve(constant, { seed: 1, evaluations: Infinity, settings, onGeneration });
  expect(shared).toEqual([false, false, true]);
});

test("bad settings and bad scores are refused", async () => {
  const request = { seed: 1, evaluations: 1 };
  await expect(evolve(noisyOnes, { ...request, settings: { island: 2 } })).rejects.toThrow(
    "Did you mean islands?",
  );
  const evaluate = (genomes) => genomes.map(() => [Number.NaN]);
  await expect(evolve({ ...noisyOnes, evaluate }, request)).rejects.toThrow("one finite score");
});
