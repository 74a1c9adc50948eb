import type { Random } from "../../../../core/random.ts";
import { NONE } from "../../forest.ts";
import { NOT_ARRIVED } from "../../rulebook.ts";
import type { Move } from "../../state.ts";
import { Demand } from "./demand.ts";
import type { Projection } from "./projection.ts";
import { Reflex } from "./reflex.ts";

/** Keeps a move's cost from growing with the number of intentions. */
const MOST_CANDIDATES = 32;
/** In units of one need broken: what staying with one intention earns. */
const STAYING = 2;
const MOVE_NOISE = 0.3;
const PLAN_NOISE = 1.2;
const EXPOSURE_COST = 0.1;

/** Steers a projection: along a list of moves as far as the rules allow, or by rule of thumb. */
export class Pilot {
  private readonly projection: Projection;
  private readonly random: Random;
  private readonly demand: Demand;
  private readonly reflex: Reflex;
  /** A liking for each intention, drawn anew for each improvisation so that they differ. */
  private readonly liking: Float64Array;

  constructor(projection: Projection, random: Random) {
    const { state, needs } = projection;
    this.projection = projection;
    this.random = random;
    this.demand = new Demand(state, needs);
    this.reflex = new Reflex(state, needs);
    this.liking = new Float64Array(state.next.length);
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
    this.demand.reset();
    for (let intention = 0; intention < state.next.length; intention++)
      this.liking[intention] = random.uniform();
    let current = NONE;
    for (let played = 0; played < mostMoves; played++) {
      const move = this.pickAmongIntentions(current);
      if (move === NONE) {
        if (projection.admitAll()) continue;
        return;
      }
      current = state.rulebook.owner[move];
      projection.play(move);
      this.demand.update(current);
    }
  }

  /** Plays to the end as the reflex would. */
  react(): void {
    const { projection, reflex } = this;
    const workBefore = reflex.work;
    reflex.reset();
    do {
      for (let move = reflex.choose(); move !== NONE; move = reflex.choose()) projection.play(move);
    } while (projection.admitAll());
    projection.work += reflex.work - workBefore;
  }

  private pickAmongIntentions(current: number): Move {
    const { projection, demand } = this;
    const { state } = projection;
    let best = NONE;
    let bestScore = Number.NEGATIVE_INFINITY;
    let seen = 0;
    for (let place = state.awakeCount - 1; place >= 0 && seen < MOST_CANDIDATES; place--) {
      const intention = state.awake[place];
      const move = this.pickMove(intention);
      if (move === NONE) continue;
      seen++;
      demand.update(intention);
      let score =
        demand.worthOf(move) + this.liking[intention] + MOVE_NOISE * this.random.uniform();
      if (intention === current) score += STAYING;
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
    const { state, needs } = projection;
    const count = state.findMoves(intention);
    if (count <= 1) return count === 1 ? state.found[0] : NONE;
    let best = NONE;
    let lowest = Number.POSITIVE_INFINITY;
    for (let index = 0; index < count; index++) {
      const move = state.found[index];
      const cost =
        PLAN_NOISE * this.random.uniform() +
        needs.left[move] +
        EXPOSURE_COST * needs.exposure[move] +
        this.demand.unmetAt(move);
      if (cost < lowest) {
        lowest = cost;
        best = move;
      }
    }
    projection.work += 2 * count;
    return best;
  }
}
