import { NONE } from "../../forest.ts";
import type { Move, State } from "../../state.ts";
import { Demand } from "./demand.ts";
import type { Needs } from "./needs.ts";

// In units of one need broken, fitted by playing generated forests with the reflex alone.
/** For each need that the world could break while the intention waits. */
const URGENCY = 1.3;
const UNMET_COST = 0.8;
const LENGTH_COST = 0.5;
/** An untouched tree needs little, and has all its plans and all its effects still to offer. */
const STARTING_COST = 2.5;
const FALLBACK_COST = 1.2;
/** An intention goes on, without a look at the others, unless its action does this much harm. */
const TOLERATED_HARM = 0.5;
/** Keeps a move's cost from growing with the number of intentions. */
const MOST_CANDIDATES = 32;

/**
 * Plays a changing world without looking ahead. It finishes the most exposed intentions first, and
 * keeps the rest untouched, as a reserve whose actions can restore what a change breaks.
 */
export class Reflex {
  work = 0;
  private readonly state: State;
  private readonly needs: Needs;
  private readonly demand: Demand;
  /** The intention that moved last. */
  private current = NONE;

  constructor(state: State, needs: Needs) {
    this.state = state;
    this.needs = needs;
    this.demand = new Demand(state, needs);
  }

  /** Starts afresh from the position as it now is. */
  reset(): void {
    this.demand.reset();
    this.current = NONE;
    this.work += this.state.next.length;
  }

  /** Returns `NONE` if no move is legal. The caller must play the move that it is given. */
  choose(): Move {
    const { state, demand, current } = this;
    this.work += 2;
    if (current !== NONE) {
      demand.update(current);
      const step = state.next[current];
      const goesOn = state.findMoves(current) === 1 && state.found[0] === step;
      if (goesOn && demand.worthOf(step) > -TOLERATED_HARM) return step;
    }
    let best = NONE;
    let bestAppeal = Number.NEGATIVE_INFINITY;
    let seen = 0;
    for (let place = state.awakeCount - 1; place >= 0 && seen < MOST_CANDIDATES; place--) {
      const intention = state.awake[place];
      const count = state.findMoves(intention);
      demand.update(intention);
      for (let index = 0; index < count; index++) {
        const appeal = this.appealOf(state.found[index]);
        if (appeal <= bestAppeal) continue;
        bestAppeal = appeal;
        best = state.found[index];
        this.current = intention;
      }
      seen += count;
    }
    this.work += seen;
    return best;
  }

  appealOf(move: Move): number {
    const { state, demand, needs } = this;
    const { owner, forest } = state.rulebook;
    const step = state.next[owner[move]];
    let appeal = demand.worthOf(move) + URGENCY * needs.exposure[step];
    if (forest.parent[step] === NONE) appeal -= STARTING_COST;
    else if (move < step || move >= forest.end[step]) appeal -= FALLBACK_COST;
    return appeal - UNMET_COST * demand.unmetAt(move) - LENGTH_COST * needs.left[move];
  }
}
