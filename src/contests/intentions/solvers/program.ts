// An outside program as a solver.
import { Fault, type Peer } from "../../../core/protocol.ts";
import { childrenOf, conditionOf, effectOf, NONE, PLAN } from "../forest.ts";
import type { Init, TurnMessage } from "../messages.ts";
import { ACHIEVED } from "../rulebook.ts";
import type { Briefing, Solver } from "../solver.ts";
import type { Move, State } from "../state.ts";

const KIND_NAMES = ["goal", "plan", "action"] as const;

function pairs(literals: Int32Array): [number, boolean][] {
  return Array.from(literals, (literal) => [literal >> 1, (literal & 1) === 1]);
}

export function initMessage({
  rulebook: { forest, rules },
  changeRate,
  lateGoals,
}: Briefing): Init {
  return {
    rules,
    changeRate,
    lateGoals,
    variables: forest.variables.map(({ name, stochastic }) => ({ name, stochastic })),
    goals: Array.from(forest.roots),
    nodes: forest.names.map((name, node) => ({
      kind: KIND_NAMES[forest.kind[node]],
      name,
      children: childrenOf(forest, node),
      condition: pairs(conditionOf(forest, node)),
      effect: pairs(effectOf(forest, node)),
    })),
  };
}

function adoptedBy(state: State, move: Move): number[] {
  const { kind, parent } = state.rulebook.forest;
  const plans = [];
  for (let node = parent[move]; node !== NONE; node = parent[node]) {
    if (kind[node] === PLAN && !state.tried[node]) plans.push(node);
  }
  return plans.reverse();
}

export function programSolver(peer: Peer): Solver {
  let open: number[] = [];
  return {
    async choose({ tick, state, arrived }) {
      const { roots, variables } = state.rulebook.forest;
      open = [...open, ...arrived].filter((intention) => state.next[intention] !== ACHIEVED);
      const moves: TurnMessage["moves"] = [];
      for (const intention of open) {
        for (const move of state.movesOf(intention)) {
          moves.push({ move, goal: roots[intention], plans: adoptedBy(state, move) });
        }
      }
      const turn: TurnMessage = {
        tick,
        state: variables.map((_, variable) => state.truth[2 * variable + 1] === 1),
        intentions: open.map((intention) => ({
          goal: roots[intention],
          next: state.next[intention],
        })),
        moves,
      };
      try {
        return (await peer.ask(turn)).move;
      } catch (error) {
        if (error instanceof Fault) return { verdict: error.verdict, reason: error.message };
        throw error;
      }
    },
  };
}
