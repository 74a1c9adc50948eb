import { InputError, plural } from "../../core/errors.ts";
import type { Random } from "../../core/random.ts";
import { type Forest, type Literal, literalOf, shortestExecutions } from "./forest.ts";
import { mostMoves } from "./rulebook.ts";

export interface Rates {
  /** The chance, each tick, that a stochastic variable is set by a fair coin. */
  readonly changeRate: number;
  /** The share of the goals that arrives during play. */
  readonly lateGoals: number;
}

/** All that the world does in a run, fixed beforehand. A solver is told only the rates. */
export interface Scenario extends Rates {
  /** A literal for each variable. */
  readonly initial: readonly Literal[];
  /** The tick at which each intention arrives. The first tick is 1. */
  readonly arrivals: readonly number[];
  /** Pairs of a tick and the literal that it makes true, in order of time. */
  readonly changes: readonly number[];
}

export const FIRST_TICK = 1;
const MOST_CHANGES = 20_000_000;

/** No drawn goal arrives after this tick: half the sum of the trees' shortest executions. */
export function latestArrival(forest: Forest): number {
  const shortest = shortestExecutions(forest);
  const total = forest.roots.reduce((length, root) => length + shortest[root], 0);
  return Math.max(FIRST_TICK + 1, Math.floor(total / 2));
}

function drawArrivals(forest: Forest, lateGoals: number, random: Random): number[] {
  const arrivals = Array.from(forest.roots, () => FIRST_TICK);
  // The margin keeps 0.29 of 100 at 29, although the product is a hair less.
  const lateCount = Math.floor(lateGoals * arrivals.length + 1e-9);
  const choices = latestArrival(forest) - FIRST_TICK;
  for (let i = 0; i < lateCount; i++) arrivals[i] += 1 + random.below(choices);
  random.shuffle(arrivals);
  return arrivals;
}

function drawChanges(forest: Forest, rate: number, lastArrival: number, random: Random): number[] {
  const stochastic = forest.variables.flatMap((variable, index) =>
    variable.stochastic ? [index] : [],
  );
  // One chance for each variable in each tick after the first, for as long as any run can last.
  const chances = stochastic.length * (lastArrival + mostMoves(forest));
  if (chances * rate > MOST_CHANGES) {
    const limit = plural(MOST_CHANGES, "change");
    throw new InputError(`this forest's scenario would hold over ${limit}. Lower change-rate.`);
  }
  const changes: number[] = [];
  if (rate === 0) return changes;
  // The gaps between changes are geometric, so the time goes on changes and not on chances.
  const gap = () => Math.floor(Math.log1p(-random.uniform()) / Math.log1p(-rate));
  for (let chance = gap(); chance < chances; chance += 1 + gap()) {
    const tick = FIRST_TICK + 1 + Math.floor(chance / stochastic.length);
    changes.push(tick, literalOf(stochastic[chance % stochastic.length], random.chance(0.5)));
  }
  return changes;
}

/** Draws a scenario. The parts of `saved` that have the same rate are kept. */
export function drawScenario(
  forest: Forest,
  rates: Rates,
  random: Random,
  saved?: Scenario,
): Scenario {
  const { changeRate, lateGoals } = rates;
  const [forInitial, forArrivals, forChanges] = [random.fork(), random.fork(), random.fork()];
  const initial =
    saved?.initial ??
    forest.variables.map(({ initial }, index) =>
      literalOf(index, initial === "random" ? forInitial.chance(0.5) : initial),
    );
  const arrivals =
    saved?.lateGoals === lateGoals ? saved.arrivals : drawArrivals(forest, lateGoals, forArrivals);
  const changes =
    saved?.changeRate === changeRate
      ? saved.changes
      : drawChanges(
          forest,
          changeRate,
          arrivals.reduce((last, tick) => Math.max(last, tick), latestArrival(forest)),
          forChanges,
        );
  return { changeRate, lateGoals, initial, arrivals, changes };
}
