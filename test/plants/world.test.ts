import fc from "fast-check";
import { expect, test } from "vitest";
import { Plans } from "../../src/contests/plants/plans.ts";
import { traceGrowth } from "../../src/contests/plants/trace.ts";
import { areas, playTrial, sideFor } from "../../src/contests/plants/trial.ts";
import { createWorld } from "../../src/contests/plants/world.ts";
import { Random } from "../../src/core/random.ts";
import { mean, standardError } from "../../src/core/statistics.ts";
import { referenceYear } from "./reference.ts";

const EXAMPLE = "DSUDSUSUSLRSLDSDUSRS";
const FIELD = [
  EXAMPLE,
  "RRRRSRSRSRSRSRSRSRSR",
  "UURRSUSRSUSRSUSRSUSR",
  "ULDRSULDRSULDRSULDRS",
  "UUSLLSDDSRRSUUSLLSDS",
];

const geneOf = (letters) =>
  fc.string({ unit: fc.constantFrom(...letters), minLength: 20, maxLength: 20 });
const anyGene = fc.oneof({ weight: 5, arbitrary: geneOf("UDLRS") }, geneOf("UDLR"), geneOf("RS"));

function cellsOf(world) {
  return Array.from({ length: world.side ** 2 }, (_, square) =>
    world.speciesAt(square % world.side, Math.floor(square / world.side)),
  );
}

/** The first year's seeds, which is what stands before any step. The world is left at its start. */
function scatter(world, plans, seed) {
  world.scatterSeeds(plans.genes.length, new Random(seed));
  world.playYear(plans, new Random(0), 0);
  const seeds = cellsOf(world);
  world.scatterSeeds(plans.genes.length, new Random(seed));
  return seeds;
}

test("the example gene grows as in the contest's pictures", () => {
  const tries = traceGrowth(EXAMPLE);
  expect(tries.map((attempt) => attempt.step).join(" ")).toBe(
    "4 7 9 10 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27",
  );
  expect(tries.flatMap((attempt, i) => (attempt.possible ? [] : [i + 1]))).toEqual([
    3, 6, 7, 8, 9, 11, 17,
  ]);
  expect(tries.at(-1).cells).toHaveLength(8);
  expect(tries.at(-1).cells.filter((cell) => cell.hasSeed)).toHaveLength(6);
  expect(tries[0].cells.at(-1)).toMatchObject({ column: 0, row: 1 });
});

test("a gene that only seeds scores 3, and one that never seeds dies out", () => {
  expect(playTrial(new Plans(["S".repeat(20)], false), new Random(1))).toEqual([3]);
  expect(playTrial(new Plans(["R".repeat(20)], true), new Random(1))).toEqual([0]);
});

test("the side gives each entry 100 squares, and is at least 100", () => {
  expect([1, 100, 101, 121, 122, 1000].map(sideFor)).toEqual([100, 100, 101, 110, 111, 317]);
});

test("every square equals the reference's for as long as the order of turns cannot matter", () => {
  let comparedYears = 0;
  const sides = fc.constantFrom(4, 5, 7, 30, 31, 32, 33, 62, 63);
  fc.assert(
    fc.property(
      fc.array(anyGene, { minLength: 1, maxLength: 5 }),
      fc.boolean(),
      sides,
      fc.nat(),
      (genes, wrap, side, seed) => {
        const [world, plans] = [createWorld(side), new Plans(genes, wrap)];
        let seeds = scatter(world, plans, seed);
        expect(seeds.filter((species) => species >= 0)).toHaveLength(3 * genes.length);
        for (let year = 0; year < 6; year++) {
          const expected = referenceYear(genes, wrap, side, seeds, new Random(year));
          if (expected.orderMattered) return;
          world.playYear(plans, new Random(year));
          expect(cellsOf(world).join()).toBe(expected.cells.join());
          seeds = expected.seeds;
          comparedYears++;
        }
      },
    ),
    { numRuns: 400 },
  );
  expect(comparedYears).toBeGreaterThan(400);
});

test.each([false, true])(
  "crowded worlds score as the reference's do on average, wrap %s",
  (wrap) => {
    const [side, years, trials] = [9, 8, 1200];
    for (const genes of [FIELD, fc.sample(anyGene, 6)]) {
      const [world, plans] = [createWorld(side), new Plans(genes, wrap)];
      // Both start from the same seeds, so their difference is down to the order of turns alone.
      const differences = Array.from({ length: trials }, (_, trial) => {
        const random = new Random(`order ${trial}`);
        let expected = { seeds: scatter(world, plans, trial) };
        for (let year = 0; year < years; year++) {
          world.playYear(plans, random);
          expected = referenceYear(genes, wrap, side, expected.seeds, random);
        }
        return areas(world, genes.length).map(
          (area, i) => area - expected.cells.filter((species) => species === i).length,
        );
      });
      for (const species of genes.keys()) {
        const own = differences.map((row) => row[species]);
        expect(Math.abs(mean(own))).toBeLessThanOrEqual(4 * standardError(own));
      }
    }
  },
);

test("a full contest matches the means of bench/baselines/plants.c over 300 trials", () => {
  const known = [
    [3292.5, 41.6],
    [85.1, 1.3],
    [2651, 41],
    [1949.5, 33.5],
    [2021.8, 36.5],
  ];
  const plans = new Plans(FIELD, false);
  const trials = Array.from({ length: 60 }, (_, seed) => playTrial(plans, new Random(seed)));
  for (const [species, [knownMean, knownError]] of known.entries()) {
    const scores = trials.map((trial) => trial[species]);
    expect(Math.abs(mean(scores) - knownMean)).toBeLessThan(
      3.5 * Math.hypot(knownError, standardError(scores)),
    );
  }
});

test("what earlier trials left in the tables changes no result", () => {
  const used = new Plans(FIELD, true);
  playTrial(used, new Random(1));
  const forgetful = new Plans(FIELD, true, 600);
  expect(playTrial(used, new Random(2))).toEqual(playTrial(forgetful, new Random(2)));
});
