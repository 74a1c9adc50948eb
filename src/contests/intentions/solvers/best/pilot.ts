import type { Random } from "../../../../core/random.ts";
import { NONE } from "../../forest.ts";
import { NOT_ARRIVED } from "../../rulebook.ts";
import type { Move } from "../../state.ts";
import { needingStep } from "./needs.ts";
import type { Projection } from "./projection.ts";

/** Keeps a move's cost from growing with the number of intentions. */
const MOST_CANDIDATES = 32;
/** In units of one need broken: what restoring a need earns, and staying with one intention. */
const RESTORING = 0.3;
const STAYING = 2;
const MOVE_NOISE = 0.3;
const PLAN_NOISE = 1.2;
const EXPOSURE_COST = 0.1;

/** Steers a projection: along a list of moves as far as the rules allow, or by rule of thumb. */
export class Pilot {
  private readonly projection: Projection;
  private readonly random: Random;
  /** For each literal, the total weight with which the steps in `demanding` need it. */
  private readonly demand: Float64Array;
  private readonly demanding: Int32Array;
  /** A liking for each intention, drawn anew for each improvisation so that they differ. */
  private readonly liking: Float64Array;

  constructor(projection: Projection, random: Random) {
    const { truth, next } = projection.state;
    this.projection = projection;
    this.random = random;
    this.demand = new Float64Array(truth.length);
    this.demanding = new Int32Array(next.length);
    this.liking = new Float64Array(next.length);
  }

  /** Leaves out the moves that are not legal, and lets their intentions catch up later. */
  follow(moves: Int32Array, from = 0, to = moves.length): void {
    const { projection } = this;
    const { state } = projection;
    projection.work += to - from;
    for (let index = from; index < to; index++) {
      const wanted = moves[index];
      const intention = state.rulebook.owner[wanted];
      // The first move has to be one that can really be played now.
      if (state.next[intention] === NOT_ARRIVED && projection.length > 0)
        projection.admit(intention);
      while (state.next[intention] < wanted && !state.isLegal(wanted)) {
        const move = this.pickMove(intention);
        if (move === NONE || move > wanted) break;
        projection.play(move);
      }
      if (state.isLegal(wanted)) projection.play(wanted);
    }
  }

  /** Plays the moves that undo the least of what the intentions still need. */
  improvise(mostMoves = Number.POSITIVE_INFINITY): void {
    const { projection, random } = this;
    const { state } = projection;
    if (!state.hasMove() && !projection.admitAll()) return;
    this.demand.fill(0);
    this.demanding.fill(NONE);
    for (let intention = 0; intention < state.next.length; intention++) {
      this.liking[intention] = random.uniform();
      this.updateDemand(intention);
    }
    let current = NONE;
    for (let played = 0; played < mostMoves; played++) {
      const move = this.pickAmongIntentions(current);
      if (move === NONE) {
        if (projection.admitAll()) continue;
        return;
      }
      current = state.rulebook.owner[move];
      projection.play(move);
      this.updateDemand(current);
    }
  }

  private pickAmongIntentions(current: number): Move {
    const { projection, demand } = this;
    const { state } = projection;
    const { spans, literals } = state.rulebook.forest;
    let best = NONE;
    let bestScore = Number.NEGATIVE_INFINITY;
    let seen = 0;
    for (let place = state.awakeCount - 1; place >= 0 && seen < MOST_CANDIDATES; place--) {
      const intention = state.awake[place];
      const move = this.pickMove(intention);
      if (move === NONE) continue;
      seen++;
      if (state.next[intention] !== this.demanding[intention]) this.updateDemand(intention);
      let score = this.liking[intention] + MOVE_NOISE * this.random.uniform();
      if (intention === current) score += STAYING;
      for (let at = spans[2 * move + 1]; at < spans[2 * move + 2]; at++) {
        const literal = literals[at];
        if (state.truth[literal] === 1) continue;
        score += RESTORING * demand[literal] - demand[literal ^ 1] + projection.needs.consumed[at];
      }
      if (score > bestScore) {
        bestScore = score;
        best = move;
      }
    }
    projection.work += seen;
    return best;
  }

  /** Prefers plans that are short, whose needs hold, and that the world is unlikely to upset. */
  private pickMove(intention: number): Move {
    const { projection } = this;
    const { state, needs, left } = projection;
    const count = state.findMoves(intention);
    if (count <= 1) return count === 1 ? state.found[0] : NONE;
    let best = NONE;
    let lowest = Number.POSITIVE_INFINITY;
    for (let index = 0; index < count; index++) {
      const move = state.found[index];
      let cost =
        PLAN_NOISE * this.random.uniform() + left[move] + EXPOSURE_COST * needs.exposure[move];
      for (let at = needs.from[move]; at < needs.to[move]; at++) {
        if (state.truth[needs.literals[at]] === 0) cost += needs.weights[at];
      }
      if (cost < lowest) {
        lowest = cost;
        best = move;
      }
    }
    projection.work += 2 * count;
    return best;
  }

  private updateDemand(intention: number): void {
    this.addDemand(this.demanding[intention], -1);
    this.demanding[intention] = needingStep(this.projection.state, intention);
    this.addDemand(this.demanding[intention], 1);
  }

  private addDemand(step: number, sign: number): void {
    if (step < 0) return;
    const { from, to, literals, weights } = this.projection.needs;
    for (let at = from[step]; at < to[step]; at++) this.demand[literals[at]] += sign * weights[at];
  }
}
