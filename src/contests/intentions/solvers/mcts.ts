import type { Random } from "../../../core/random.ts";
import { NONE } from "../forest.ts";
import { mostMoves, type Rulebook } from "../rulebook.ts";
import type { Turn } from "../run.ts";
import type { Solver } from "../solver.ts";
import { type Move, State } from "../state.ts";
import { Rollout } from "./rollout.ts";

export interface MctsBudget {
  /** Alpha in the paper: nodes expanded each tick. */
  readonly expansions: number;
  /** Beta in the paper: random runs from each expansion. */
  readonly rollouts: number;
}

/** C and D of single-player UCT, at the values of Yao and Logan's scheduler. */
const EXPLORATION = 0.1;
const VARIANCE_PRIOR = 32;

class SearchNode {
  readonly move: Move;
  children: SearchNode[] = [];
  visits = 0;
  total = 0;
  squares = 0;

  constructor(move: Move) {
    this.move = move;
  }
}

/**
 * Yao and Logan's SA (AAMAS 2016): single-player Monte Carlo tree search over actions. It builds
 * a new tree each tick, and follows the best run it has seen for as long as none beats it.
 */
export class MctsSolver implements Solver {
  /** Actions simulated in rollouts so far. */
  simulated = 0;
  private readonly budget: MctsBudget;
  private readonly random: Random;
  private readonly leaf: State;
  private readonly scratch: Rollout;
  /** The moves from the root, down the tree and on through the current rollout. */
  private readonly line: Int32Array;
  private best: Int32Array = new Int32Array(0);
  private bestScore = 0;

  constructor(rulebook: Rulebook, budget: MctsBudget, random: Random) {
    this.budget = budget;
    this.random = random;
    this.leaf = new State(rulebook);
    this.scratch = new Rollout(rulebook);
    this.line = new Int32Array(mostMoves(rulebook.forest));
  }

  choose({ state }: Turn): Move {
    const kept = this.best;
    const keptScore = this.scoreOf(kept, state);
    this.bestScore = -1;
    const root = new SearchNode(NONE);
    for (let i = 0; i < this.budget.expansions; i++) this.expand(root, state);
    const chosen = this.bestScore >= keptScore ? this.best : kept;
    this.best = chosen.subarray(1);
    return chosen[0];
  }

  /** The goals that the legal start of a run achieves, or -1 if it has no legal start. */
  private scoreOf(moves: Int32Array, from: State): number {
    const state = this.scratch.copyFrom(from);
    let played = 0;
    for (; played < moves.length && state.isLegal(moves[played]); played++) {
      state.play(moves[played]);
      state.settle();
    }
    return played > 0 ? state.achieved : -1;
  }

  private expand(root: SearchNode, from: State): void {
    const leaf = this.leaf.copyFrom(from);
    const path = [root];
    let node = root;
    let depth = 0;
    const enter = (move: Move) => {
      this.line[depth++] = move;
      leaf.play(move);
      leaf.settle();
    };
    while (node.children.length > 0) {
      node = this.select(node);
      path.push(node);
      enter(node.move);
    }
    for (let place = leaf.awakeCount - 1; place >= 0; place--) {
      const count = leaf.findMoves(leaf.awake[place]);
      for (let i = 0; i < count; i++) node.children.push(new SearchNode(leaf.found[i]));
    }
    if (node.children.length > 0) enter(this.random.pick(node.children).move);
    let total = 0;
    let squares = 0;
    for (let i = 0; i < this.budget.rollouts; i++) {
      const score = this.rollOut(depth);
      total += score;
      squares += score * score;
    }
    for (const visited of path) {
      visited.visits += this.budget.rollouts;
      visited.total += total;
      visited.squares += squares;
    }
  }

  private select(parent: SearchNode): SearchNode {
    const logVisits = Math.log(parent.visits + 1);
    let best = parent.children[0];
    let bestValue = -1;
    for (const child of parent.children) {
      const { visits, total, squares } = child;
      // A child that was never visited comes first, and chance decides between such children.
      let value = Number.MAX_SAFE_INTEGER * (1 + this.random.uniform());
      if (visits > 0) {
        const mean = total / visits;
        const spread = Math.sqrt((squares - total * mean + VARIANCE_PRIOR) / visits);
        value = mean + EXPLORATION * Math.sqrt(logVisits / visits) + spread;
      }
      if (value > bestValue) {
        best = child;
        bestValue = value;
      }
    }
    return best;
  }

  private rollOut(depth: number): number {
    const { random, line } = this;
    const state = this.scratch.copyFrom(this.leaf);
    const length = state.playOut(random, line, depth);
    this.simulated += length - depth;
    if (state.achieved > this.bestScore) {
      this.bestScore = state.achieved;
      this.best = line.slice(0, length);
    }
    return state.achieved;
  }
}
