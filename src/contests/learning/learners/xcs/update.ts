// What an action set learns from a payoff.
import type { RuleSet } from "../rule-index.ts";
import type { Classifier } from "./classifier.ts";
import type { Occasion } from "./evolution.ts";
import type { XcsParameters } from "./parameters.ts";
import type { Classifiers } from "./population.ts";
import { exclude } from "./variation.ts";

/** A miss of this many times the tolerance is a bad one: evidence against the rule, not noise. */
const BAD_MISS = 10;

export function updatePredictions(
  population: Classifiers,
  { rules, size }: RuleSet<Classifier>,
  { point, payoff, tolerance }: Occasion,
  { beta, eta, theta_cut }: XcsParameters,
): void {
  let copies = 0;
  for (let i = 0; i < size; i++) copies += rules[i].numerosity;
  let norm = 1;
  const remembered: number[] = [];
  for (const position of point) {
    norm += (position - 0.5) * (position - 0.5);
    remembered.push(position);
  }
  for (let i = 0; i < size; i++) {
    const rule = rules[i];
    const { weights, streak } = rule;
    // A plain mean until that would learn more slowly than beta does.
    const rate = Math.max(beta, 1 / ++rule.experience);
    const miss = payoff - rule.predict(point);
    const isBad = Math.abs(miss) >= BAD_MISS * tolerance;
    rule.error += rate * (Math.abs(miss) - rule.error);
    rule.nicheSize += rate * (copies - rule.nicheSize);
    rule.streak = isBad ? 0 : streak + 1;
    const narrowed = isBad && theta_cut > 0 && streak >= theta_cut && exclude(rule.bounds, point);
    if (narrowed) {
      population.reshape(rule, narrowed);
      continue;
    }
    if (isBad && rule.experience > 1) {
      if (miss > 0) rule.paidMore = remembered;
      else rule.paidLess = remembered;
    }
    // For a linear rule this is normalised least mean squares.
    const correction = weights.length === 1 ? rate * miss : (eta * miss) / norm;
    weights[0] += correction;
    for (let w = 1; w < weights.length; w++) weights[w] += correction * (point[w - 1] - 0.5);
  }
}

function accuracy(
  { error, numerosity }: Classifier,
  tolerance: number,
  { alpha, nu }: XcsParameters,
) {
  if (error < tolerance) return numerosity;
  const ratio = tolerance / error;
  let result = alpha * numerosity;
  // Not `**`, which is slower and may round differently between platforms.
  for (let power = 0; power < nu; power++) result *= ratio;
  return result;
}

/** Moves each rule's fitness towards its share of the set's accuracy. Returns the total change. */
export function updateFitness(
  { rules, size }: RuleSet<Classifier>,
  tolerance: number,
  parameters: XcsParameters,
): number {
  let total = 0;
  for (let i = 0; i < size; i++) total += accuracy(rules[i], tolerance, parameters);
  let changed = 0;
  for (let i = 0; i < size && total > 0; i++) {
    const share = accuracy(rules[i], tolerance, parameters) / total;
    const change = parameters.beta * (share - rules[i].fitness);
    rules[i].fitness += change;
    changed += change;
  }
  return changed;
}
