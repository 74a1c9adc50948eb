import fc from "fast-check";
import { expect, test } from "vitest";
import { curvesOf } from "../../src/core/drawing/curves.ts";
import { Random } from "../../src/core/random.ts";
import {
  bootstrap,
  interquartileMean,
  mean,
  meanInterval,
  studentBelow,
} from "../../src/core/statistics.ts";

// The expected values in this file are SciPy 1.10's.

test.each([
  [0.5, 1, 0.6475836176504333],
  [-1.3, 2, 0.16162351590802027],
  [2.1, 3, 0.9367173987251578],
  [0.7, 9, 0.7491904803919274],
  [-2.5, 10, 0.015723422118304388],
  [1.9, 99, 0.9698284587687567],
  [0.01, 100_000, 0.5039893463405883],
  [Infinity, 5, 1],
])("Student's t is below %f at %i degrees of freedom", (t, freedom, chance) => {
  expect(studentBelow(t, freedom)).toBeCloseTo(chance, 10);
});

test.each([
  ["mean", mean, 19, 11.94, 27.03],
  ["interquartile mean", interquartileMean, 17.166666667, 10.07, 27.51],
])("the %s, and its interval beside a million resamples", (_, statistic, expected, low, high) => {
  const sample = [12, 7, 30, 22, 15, 9, 41, 18, 25, 11];
  const { value, interval } = bootstrap(sample, statistic, new Random(1));
  expect(value).toBeCloseTo(expected, 8);
  expect(interval).toEqual([expect.closeTo(low, 0), expect.closeTo(high, 0)]);
});

test("an interval depends on its seed and its values, and not on their order", () => {
  fc.assert(
    fc.property(fc.array(fc.integer(), { minLength: 2, maxLength: 12 }), (values) => {
      const [forwards, backwards] = [values, values.toReversed()].map((sample) =>
        bootstrap(sample, interquartileMean, new Random("same")),
      );
      expect(forwards).toEqual(backwards);
    }),
    { numRuns: 20 },
  );
  expect(bootstrap([3], mean, new Random(1))).toEqual({ value: 3, interval: null });
});

test.each([
  [10, 600],
  [100, 400],
])("intervals cover about 19 times in 20 with %i instances", (count, repeats) => {
  const random = new Random(count);
  // The larger of two uniform values is skewed. Its mean is 2/3, and its quantiles are square roots.
  const truths = [2 / 3, 2 / 3, (4 / 3) * (0.75 ** 1.5 - 0.25 ** 1.5)];
  const covered = [0, 0, 0];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const sample = Array.from({ length: count }, () =>
      Math.max(random.uniform(), random.uniform()),
    );
    const intervals = [
      meanInterval(sample),
      ...[mean, interquartileMean].map(
        (statistic) => bootstrap(sample, statistic, random).interval,
      ),
    ];
    for (const [i, [low, high]] of intervals.entries()) {
      if (low <= truths[i] && truths[i] <= high) covered[i] += 1 / repeats;
    }
  }
  for (const rate of covered) expect(Math.abs(rate - 0.95)).toBeLessThan(0.028);
});

test("a run that stops early keeps its last value in a mean curve", () => {
  const rows = (...pairs) => pairs.map(([trained, reward]) => ({ trained, reward, note: "text" }));
  const curves = curvesOf([rows([1, 0], [2, 10]), rows([1, 2], [2, 4], [5, 6])]);
  expect(curves).toMatchObject([
    {
      name: "reward",
      across: "trained",
      points: [
        [1, 1],
        [2, 7],
        [5, 8],
      ],
    },
  ]);
});
