import type { Random } from "../../../core/random.ts";
import { childrenOf, conditionOf, type Forest, GOAL, NONE, PLAN } from "../forest.ts";
import type { Rulebook } from "../rulebook.ts";
import type { Solver } from "../solver.ts";
import type { State } from "../state.ts";

export function randomSolver(random: Random): Solver {
  return { choose: ({ state }) => random.pick(state.legalMoves()) };
}

/** The first move of the oldest intention that has one. */
export function fifoSolver({ forest }: Rulebook): Solver {
  const seniority = new Int32Array(forest.roots.length);
  let arrivals = 0;
  return {
    choose({ state, arrived }) {
      for (const intention of arrived) seniority[intention] = arrivals++;
      return state.movesOf(lowestWithMove(state, (intention) => seniority[intention]))[0];
    },
  };
}

/** The first move of the next intention that has one, in document order and round again. */
export function roundRobinSolver({ forest }: Rulebook): Solver {
  const count = forest.roots.length;
  let due = 0;
  return {
    choose({ state }) {
      const chosen = lowestWithMove(state, (intention) => (intention + count - due) % count);
      due = (chosen + 1) % count;
      return state.movesOf(chosen)[0];
    },
  };
}

/**
 * Coverage is the share of worlds in which something can be finished, taking plans as independent.
 * Returns it for each step, together with all that follows the step in its tree.
 */
function remainingCoverage(forest: Forest): Float64Array {
  const { kind, parent, end } = forest;
  const own = new Float64Array(kind.length).fill(1);
  for (let node = kind.length - 1; node >= 0; node--) {
    const children = childrenOf(forest, node);
    if (kind[node] === GOAL) {
      own[node] = 1 - children.reduce((failing, plan) => failing * (1 - own[plan]), 1);
    } else if (kind[node] === PLAN) {
      const context = 2 ** -new Set(conditionOf(forest, node)).size;
      own[node] = children.reduce((share, step) => share * own[step], context);
    }
  }
  const later = new Float64Array(kind.length).fill(1);
  for (let node = 0; node < kind.length; node++) {
    if (kind[node] !== PLAN) continue;
    for (const step of childrenOf(forest, node).reverse()) {
      later[step] = end[step] < end[node] ? own[end[step]] * later[end[step]] : later[parent[node]];
    }
  }
  return own.map((share, node) => share * later[node]);
}

/** Keeps to an intention until it blocks, then takes the one with the least coverage left. */
export function coverageSolver({ forest }: Rulebook): Solver {
  const coverage = remainingCoverage(forest);
  let current = NONE;
  return {
    choose({ state }) {
      if (current === NONE || state.findMoves(current) === 0) {
        current = lowestWithMove(state, (intention) => coverage[state.next[intention]]);
      }
      return state
        .movesOf(current)
        .reduce((best, move) => (coverage[move] > coverage[best] ? move : best));
    },
  };
}

/** Of the intentions that have a move, the one of lowest rank. The first wins a tie. */
function lowestWithMove(state: State, rank: (intention: number) => number): number {
  let lowest = NONE;
  let lowestRank = Number.POSITIVE_INFINITY;
  // Backwards, because `findMoves` replaces a blocked intention with the last of the list.
  for (let place = state.awakeCount - 1; place >= 0; place--) {
    const intention = state.awake[place];
    const own = rank(intention);
    const isLower = own < lowestRank || (own === lowestRank && intention < lowest);
    if (isLower && state.findMoves(intention) > 0) {
      lowest = intention;
      lowestRank = own;
    }
  }
  return lowest;
}
