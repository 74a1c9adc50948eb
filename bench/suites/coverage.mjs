// How often the 95% intervals hold the truth, on simulated scores.
import { bootstrap, interquartileMean, mean, meanInterval, Random } from "../../dist/index.js";
import { report } from "../tools.mjs";

const REPEATS = 1000;
const random = new Random("coverage");
const exponential = () => -Math.log(1 - random.uniform());
const SCORES = {
  normal: () => Math.sqrt(2 * exponential()) * Math.cos(2 * Math.PI * random.uniform()),
  uniform: () => random.uniform(),
  "goals of 20": () => Array.from({ length: 20 }).filter(() => random.chance(0.85)).length,
  exponential,
};

export default function coverage() {
  for (const [name, draw] of Object.entries(SCORES)) {
    const population = Float64Array.from({ length: 1e6 }, draw).sort();
    const truths = [mean, mean, interquartileMean].map((statistic) => statistic(population));
    for (const length of [10, 100]) {
      const covered = [0, 0, 0];
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        const sample = Array.from({ length }, draw);
        const resampled = [mean, interquartileMean].map(
          (one) => bootstrap(sample, one, random).interval,
        );
        for (const [i, [low, high]] of [meanInterval(sample), ...resampled].entries()) {
          if (low <= truths[i] && truths[i] <= high) covered[i] += 100 / REPEATS;
        }
      }
      report(
        `${name}, ${length}: Student / bootstrap mean / IQM`,
        covered.map((rate) => rate.toFixed(1)).join(" / "),
      );
    }
  }
}
