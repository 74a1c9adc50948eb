import { expect, test } from "vitest";
import { rank } from "../../src/core/ranking.ts";
import { meanInterval, quantile, student975 } from "../../src/core/statistics.ts";

test("Student's t leaves 2.5% in the tail, by integrating its density", () => {
  // With t = sqrt(freedom) tan(angle), the density is proportional to cos(angle) ^ (freedom - 1).
  const area = (freedom, end) => {
    let total = 0;
    for (let i = 0.5; i < 20_000; i++) total += Math.cos((i * end) / 20_000) ** (freedom - 1);
    return total * end;
  };
  for (const freedom of [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 30, 99, 1000]) {
    const angle = Math.atan(student975(freedom) / Math.sqrt(freedom));
    expect(area(freedom, angle) / area(freedom, Math.PI / 2)).toBeCloseTo(0.95, 5);
  }
});

test("the interval of a small sample, worked by hand", () => {
  // Mean 3, standard error sqrt(0.5), t 2.7764.
  expect(meanInterval([1, 2, 3, 4, 5])).toEqual([
    expect.closeTo(1.0368, 3),
    expect.closeTo(4.9632, 3),
  ]);
  expect(meanInterval([7])).toBeNull();
});

test("quantiles interpolate", () => {
  expect([0, 0.5, 0.75, 1].map((share) => quantile([10, 20, 40, 80], share))).toEqual([
    10, 30, 50, 80,
  ]);
});

const standing = (entry, score, verdicts = ["ok"], steps = null) => ({
  entry,
  score,
  verdicts,
  metrics: { steps },
});
const places = (...parameters) =>
  rank(...parameters)
    .map(({ rank, entry }) => `${rank}${entry}`)
    .join(" ");

test("equals share a rank, and only an entry with nothing at all is put last", () => {
  const field = [
    standing("f", 0, ["crash"]),
    standing("n", -5),
    standing("z", 0, ["ok", "crash"]),
    standing("b", 4),
    standing("a", 4),
    standing("p", 9, ["timeout"]),
  ];
  expect(places(field)).toBe("1p 2a 2b 4z 5n 6f");
});

test("a metric breaks ties, and a missing one loses", () => {
  const field = [
    standing("a", 1, ["ok"], null),
    standing("b", 1, ["ok"], 9),
    standing("c", 1, ["ok"], 5),
    standing("d", 2, ["ok"], 99),
  ];
  expect(places(field, [{ name: "steps", breaksTies: "lower" }])).toBe("1d 2c 3b 4a");
});
