import { expect, test } from "vitest";
import { Random } from "../../src/core/random.ts";

test("matches xoshiro128** written plainly with big integers", () => {
  const word = (value) => BigInt.asUintN(32, value);
  const rotate = (value, by) => word((value << by) | (value >> (32n - by)));
  const s = [1n, 2n, 3n, 4n];
  const random = new Random([1, 2, 3, 4]);
  for (let i = 0; i < 1000; i++) {
    expect(random.bits() >>> 0).toBe(Number(word(rotate(word(s[1] * 5n), 7n) * 9n)));
    const shifted = word(s[1] << 9n);
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotate(s[3], 11n);
  }
});

test("a number and its text are one seed, and a saved state continues the stream", () => {
  const random = new Random(7);
  expect(random.bits()).toBe(new Random("7").bits());
  const copy = new Random(JSON.parse(JSON.stringify(random.state)));
  expect(copy.uniform()).toBe(random.uniform());
});

test("the first draws of neighbouring seeds are uniform", () => {
  const counts = new Array(10).fill(0);
  for (let seed = 0; seed < 20_000; seed++) counts[new Random(seed).below(10)]++;
  const chiSquare = counts.reduce((total, count) => total + (count - 2000) ** 2 / 2000, 0);
  expect(chiSquare).toBeLessThan(27.9); // the 99.9th percentile at 9 degrees of freedom
});

test("shuffling reaches every order equally often", () => {
  const random = new Random(1);
  const counts = new Map();
  for (let i = 0; i < 12_000; i++) {
    const items = [0, 1, 2];
    random.shuffle(items);
    counts.set(items.join(), (counts.get(items.join()) ?? 0) + 1);
  }
  expect(counts.size).toBe(6);
  for (const count of counts.values()) expect(Math.abs(count - 2000)).toBeLessThan(160);
});
