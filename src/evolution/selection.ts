import type { Random } from "../core/random.ts";
import { quantile } from "../core/statistics.ts";
import { range, type Scored } from "./problem.ts";

/** Draws a parent from a population that is ranked best first. */
export type Selector<Genome> = (random: Random) => Genome;

export function tournament<Genome>(
  ranked: readonly Scored<Genome>[],
  size: number,
): Selector<Genome> {
  return (random) => {
    let best = ranked.length;
    for (let i = 0; i < size; i++) best = Math.min(best, random.below(ranked.length));
    return ranked[best].genome;
  };
}

function median(values: readonly number[]): number {
  return quantile(Float64Array.from(values).sort(), 0.5);
}

/**
 * Epsilon-lexicase: takes the instances in a random order, and at each keeps those within the
 * median absolute deviation of the best. One that left the race before an instance fails it.
 */
export function lexicase<Genome>(ranked: readonly Scored<Genome>[]): Selector<Genome> {
  const order = range(0, ranked[0].scores.length);
  const tolerances = order.map((instance) => {
    const column = ranked.flatMap(({ scores }) => scores[instance] ?? []);
    const centre = median(column);
    return median(column.map((value) => Math.abs(value - centre)));
  });
  return (random) => {
    random.shuffle(order);
    let pool = ranked;
    for (let i = 0; i < order.length && pool.length > 1; i++) {
      const scoreOf = ({ scores }: Scored<Genome>) => scores[order[i]] ?? -Infinity;
      const best = pool.reduce((most, member) => Math.max(most, scoreOf(member)), -Infinity);
      pool = pool.filter((member) => scoreOf(member) >= best - tolerances[order[i]]);
    }
    return random.pick(pool).genome;
  };
}
