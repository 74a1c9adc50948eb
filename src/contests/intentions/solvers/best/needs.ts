import {
  ACTION,
  childrenOf,
  conditionOf,
  effectOf,
  type Literal,
  PLAN,
  shortestExecutions,
} from "../../forest.ts";
import { ACHIEVED, goalCheck, NOT_ARRIVED, type Rulebook } from "../../rulebook.ts";
import type { State } from "../../state.ts";

/**
 * For each step, the literals that the rest of its tree will read and does not write first.
 * Step n's are `literals[from[n]]` up to `literals[to[n]]`, each with a weight of at most 1.
 */
export interface Needs {
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly literals: Int32Array;
  readonly weights: Float32Array;
  /** For each step, the total weight of its needs that the world may break. */
  readonly exposure: Float32Array;
  /** For each effect in the forest's `literals`, the action's own need of what it undoes. */
  readonly consumed: Float32Array;
  /** For each step, the share of its tree's shortest execution that is still to do. */
  readonly left: Float32Array;
}

/** Keeps the tables linear in the size of the forest. The lightest needs are dropped. */
const MOST_NEEDS = 16;
/** A need weighs this much less for each step that it lies ahead, as there is time to restore it. */
const FADE = 0.98;
/** What only some of a goal's plans need counts for less than its share, since another may do. */
const OPTIONAL_SHARE = 0.5;

/** The step whose needs count for an intention. A late goal's count before it arrives. */
export function needingStep({ next, rulebook }: State, intention: number): number {
  return next[intention] === NOT_ARRIVED ? rulebook.forest.roots[intention] : next[intention];
}

function sharesLeft({ forest, after, owner }: Rulebook): Float32Array {
  const left = shortestExecutions(forest);
  for (let node = left.length - 1; node >= 0; node--) {
    let next = after[node];
    while (next < NOT_ARRIVED) next = after[goalCheck(next)];
    if (next !== ACHIEVED) left[node] += left[next];
  }
  return new Float32Array(left).map((moves, node) =>
    Math.min(1, moves / (1 + left[forest.roots[owner[node]]])),
  );
}

type Weights = Map<Literal, number>;

/** Regresses each tree from its end, which reverse document order does. */
export function findNeeds(rulebook: Rulebook): Needs {
  const { forest, after, conditional } = rulebook;
  const { kind, variables, spans } = forest;
  const from = new Int32Array(kind.length);
  const to = new Int32Array(kind.length);
  const exposure = new Float32Array(kind.length);
  const consumed = new Float32Array(forest.literals.length);
  const literals: Literal[] = [];
  const weights: number[] = [];

  function needsAt(step: number): Weights {
    if (step < NOT_ARRIVED) return requiring(needsAt(after[goalCheck(step)]), goalCheck(step));
    const needs: Weights = new Map();
    if (step >= 0)
      for (let at = from[step]; at < to[step]; at++) needs.set(literals[at], weights[at] * FADE);
    return needs;
  }

  function requiring(needs: Weights, node: number): Weights {
    for (const literal of conditionOf(forest, node)) needs.set(literal, 1);
    return needs;
  }

  function ofAction(action: number): Weights {
    const needs = needsAt(after[action]);
    const effect = effectOf(forest, action);
    for (const literal of effect) {
      needs.delete(literal);
      needs.delete(literal ^ 1);
    }
    requiring(needs, action);
    effect.forEach((literal, index) => {
      consumed[spans[2 * action + 1] + index] = needs.get(literal ^ 1) ?? 0;
    });
    return needs;
  }

  function ofGoal(goal: number): Weights {
    const plans = childrenOf(forest, goal);
    const totals: Weights = new Map();
    const users = new Map<Literal, number>();
    for (const plan of plans) {
      const first = plan + 1 < forest.end[plan] ? plan + 1 : after[plan];
      for (const [literal, weight] of requiring(needsAt(first), plan)) {
        totals.set(literal, (totals.get(literal) ?? 0) + weight / plans.length);
        users.set(literal, (users.get(literal) ?? 0) + 1);
      }
    }
    for (const [literal, weight] of totals) {
      if (users.get(literal) !== plans.length) totals.set(literal, weight * OPTIONAL_SHARE);
    }
    if (conditional[goal]) for (const literal of conditionOf(forest, goal)) totals.delete(literal);
    return totals;
  }

  for (let node = kind.length - 1; node >= 0; node--) {
    if (kind[node] === PLAN) continue;
    const needs = kind[node] === ACTION ? ofAction(node) : ofGoal(node);
    const kept =
      needs.size > MOST_NEEDS ? [...needs].sort((a, b) => b[1] - a[1]).slice(0, MOST_NEEDS) : needs;
    from[node] = literals.length;
    for (const [literal, weight] of kept) {
      literals.push(literal);
      weights.push(weight);
      if (variables[literal >> 1].stochastic) exposure[node] += weight;
    }
    to[node] = literals.length;
  }
  return {
    from,
    to,
    literals: new Int32Array(literals),
    weights: new Float32Array(weights),
    exposure,
    consumed,
    left: sharesLeft(rulebook),
  };
}
