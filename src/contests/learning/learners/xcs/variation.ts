// Changes to a condition's bounds: the lowest and highest position of each feature, in turn.
// All but `exclude` keep the current point inside, so a child stays in its parents' niche.
import type { Random } from "../../../../core/random.ts";

/** `exclude` gives up at most this share of a rule, and goes this much further than it must. */
const GREATEST_CUT = 0.25;
const OVERSHOOT = 1.3;

/** Uniform, by interval end. */
export function cross(first: number[], second: number[], random: Random): void {
  for (let at = 0; at < first.length; at++) {
    if (random.bits() < 0) continue;
    const held = first[at];
    first[at] = second[at];
    second[at] = held;
  }
}

export function mutate(
  bounds: number[],
  point: Float64Array,
  chance: number,
  spread: number,
  random: Random,
): void {
  for (let at = 0; at < bounds.length; at++) {
    if (!random.chance(chance)) continue;
    // The second draw favours short moves, which fine-tune an edge.
    const moved = bounds[at] + random.between(-spread, spread) * random.uniform();
    const isLow = at % 2 === 0;
    bounds[at] = Math.max(isLow ? 0 : point[at >> 1], Math.min(isLow ? point[at >> 1] : 1, moved));
  }
}

/** Puts an edge between the point and one that paid differently, likelier where they differ most. */
export function specify(
  bounds: number[],
  point: Float64Array,
  counterexample: readonly number[],
  random: Random,
): void {
  let total = 0;
  let feature = 0;
  for (let i = 0; i < point.length; i++) {
    const weight = (counterexample[i] - point[i]) * (counterexample[i] - point[i]);
    total += weight;
    if (random.uniform() * total < weight) feature = i;
  }
  const edge = random.between(counterexample[feature], point[feature]);
  if (edge < point[feature]) bounds[2 * feature] = Math.max(bounds[2 * feature], edge);
  if (edge > point[feature]) bounds[2 * feature + 1] = Math.min(bounds[2 * feature + 1], edge);
}

/** Moves one random end out to the edge of the space. */
export function generalise(bounds: number[], random: Random): void {
  let candidates = 0;
  let chosen = 0;
  for (let at = 0; at < bounds.length; at++) {
    if (bounds[at] !== at % 2 && random.below(++candidates) === 0) chosen = at;
  }
  bounds[chosen] = chosen % 2;
}

/**
 * The bounds with their nearest end moved past the point, if that gives up little. A rule that is
 * rarely wrong is wrong near an edge, which mutation alone is very slow to find.
 */
export function exclude(bounds: readonly number[], point: Float64Array): number[] | undefined {
  let nearest = -1;
  let least = GREATEST_CUT;
  for (let at = 0; at < bounds.length; at++) {
    const loss = Math.abs(point[at >> 1] - bounds[at]) / (bounds[at | 1] - bounds[at & ~1]);
    if (loss > 0 && loss < least) {
      least = loss;
      nearest = at;
    }
  }
  if (nearest < 0) return undefined;
  return bounds.with(
    nearest,
    bounds[nearest] + OVERSHOOT * (point[nearest >> 1] - bounds[nearest]),
  );
}
