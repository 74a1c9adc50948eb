import { ACTION, childrenOf, conditionOf, type Literal, literalText, NONE } from "./forest.ts";
import { ACHIEVED, NOT_ARRIVED } from "./rulebook.ts";
import type { Run } from "./run.ts";
import type { State } from "./state.ts";

/** What last made a literal false. */
export type Cause =
  | { readonly by: "start" }
  | { readonly by: "world"; readonly tick: number }
  | {
      readonly by: "action";
      readonly tick: number;
      readonly action: string;
      readonly intention: number;
      readonly goal: string;
    };

/** Why a top-level goal is not achieved. */
export type Obstacle = { readonly intention: number; readonly goal: string } & (
  | { readonly status: "not-arrived" }
  /** It has a move, or it is stuck at a goal with neither a condition nor an untried plan. */
  | { readonly status: "unfinished" | "no-plan"; readonly step: string }
  | {
      readonly status: "blocked";
      readonly step: string;
      readonly literal: string;
      readonly cause: Cause;
    }
);

/** The false literals that stop the ways into a step which are nearest to being open. */
function unmet(state: State, step: number): Literal[] {
  const { forest, conditional } = state.rulebook;
  const falseIn = (node: number) =>
    [...conditionOf(forest, node)].filter((literal) => !state.truth[literal]);
  if (forest.kind[step] === ACTION) return falseIn(step);
  if (conditional[step] && falseIn(step).length === 0) return [];
  const ways = childrenOf(forest, step)
    .filter((plan) => !state.tried[plan])
    .map((plan) => {
      let literals = falseIn(plan);
      for (const inner of childrenOf(forest, plan)) {
        if (literals.length === 0) literals = unmet(state, inner);
      }
      return literals;
    })
    .filter((literals) => literals.length > 0);
  if (ways.length === 0) return conditional[step] ? falseIn(step) : [];
  const fewest = ways.reduce((least, { length }) => Math.min(least, length), Infinity);
  return ways.filter(({ length }) => length === fewest).flat();
}

function causeOf({ state, changedAt, changedBy }: Run, variable: number): Cause {
  const { forest, owner } = state.rulebook;
  const tick = changedAt[variable];
  const action = changedBy[variable];
  if (action === NONE) return tick === 0 ? { by: "start" } : { by: "world", tick };
  const intention = owner[action];
  const goal = forest.names[forest.roots[intention]];
  return { by: "action", tick, action: forest.names[action], intention, goal };
}

/** One for each goal not yet achieved. Of several false literals, the last to change is named. */
export function obstacles(run: Run): Obstacle[] {
  const { state, changedAt } = run;
  const { forest } = state.rulebook;
  return [...state.next].flatMap((next, intention): Obstacle | [] => {
    if (next === ACHIEVED) return [];
    const which = { intention, goal: forest.names[forest.roots[intention]] };
    if (next === NOT_ARRIVED) return { ...which, status: "not-arrived" };
    const step = forest.names[next];
    if (state.findMoves(intention) > 0) return { ...which, status: "unfinished", step };
    const literals = unmet(state, next);
    if (literals.length === 0) return { ...which, status: "no-plan", step };
    const last = literals.reduce((a, b) => (changedAt[b >> 1] > changedAt[a >> 1] ? b : a));
    const literal = literalText(forest, last);
    return { ...which, status: "blocked", step, literal, cause: causeOf(run, last >> 1) };
  });
}
