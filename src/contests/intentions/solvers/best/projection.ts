import { NONE, shortestExecutions } from "../../forest.ts";
import { ACHIEVED, goalCheck, mostMoves, NOT_ARRIVED, type Rulebook } from "../../rulebook.ts";
import type { Briefing } from "../../solver.ts";
import { type Move, State } from "../../state.ts";
import { findNeeds, type Needs } from "./needs.ts";
import type { Outlook, Schedule } from "./schedule.ts";

/** What an untouched tree costs beyond its missed goal, so that progress is a slope to climb. */
const UNFINISHED_COST = 0.5;
const STRANDED_COST = 5;
/** A change this many moves from the end is about the last that other moves can still undo. */
const REPAIR_HORIZON = 40;
/** The share of earlier changes that is taken to cost a goal all the same. */
const EARLY_RISK = 0.05;
const MOVE_WORK = 3;

/** For each step, the share of its tree's shortest execution that is still to do. */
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

/** Plays moves on a copy of the position under the real rules, and values the result. */
export class Projection {
  readonly state: State;
  readonly needs: Needs;
  readonly left: Float32Array;
  /** Each intention's step as last counted. A late goal's needs count before it arrives. */
  readonly counted: Int32Array;
  length = 0;
  work = 0;
  private readonly moves: Int32Array;
  private readonly flipChance: number;
  private arrivalAt = 0;
  private isWaiting = false;
  private stranded = 0;
  /** The weight of the needs that the world could break now, and its sums over the moves. */
  private exposure = 0;
  private lateExposure = 0;
  private totalExposure = 0;

  constructor({ rulebook, changeRate }: Briefing) {
    this.flipChance = changeRate / 2;
    this.state = new State(rulebook);
    this.moves = new Int32Array(mostMoves(rulebook.forest));
    this.needs = findNeeds(rulebook);
    this.left = sharesLeft(rulebook);
    this.counted = new Int32Array(rulebook.forest.roots.length);
  }

  start({ state, arrivalAt }: Outlook): void {
    this.state.copyFrom(state);
    this.arrivalAt = arrivalAt;
    this.isWaiting = state.next.includes(NOT_ARRIVED);
    this.length = this.stranded = this.exposure = this.lateExposure = this.totalExposure = 0;
    this.counted.fill(NONE);
    for (let intention = 0; intention < state.next.length; intention++) this.recount(intention);
    this.work += 20 + state.next.length;
  }

  /** Catches up with an intention that has moved or skipped. */
  recount(intention: number): void {
    const { state, counted } = this;
    const { exposure } = this.needs;
    const next = state.next[intention];
    const step = next === NOT_ARRIVED ? state.rulebook.forest.roots[intention] : next;
    if (counted[intention] >= 0) this.exposure -= exposure[counted[intention]];
    if (step >= 0) this.exposure += exposure[step];
    counted[intention] = step;
  }

  play(move: Move): void {
    const { state } = this;
    this.moves[this.length++] = move;
    state.play(move);
    state.settle();
    if (this.length >= this.arrivalAt) this.admitAll();
    this.recount(state.rulebook.owner[move]);
    this.lateExposure += this.exposure - this.lateExposure / REPAIR_HORIZON;
    this.totalExposure += this.exposure;
    this.work += MOVE_WORK;
  }

  /** Assumes that a late goal is here by now, at the price of the chance that it is not. */
  admit(intention: number): void {
    this.state.admit(intention);
    this.state.settle();
    this.stranded += Math.max(0, 1 - this.length / this.arrivalAt);
  }

  /** Returns whether any goal was still to come. */
  admitAll(): boolean {
    if (!this.isWaiting) return false;
    this.isWaiting = false;
    this.state.next.forEach((step, intention) => {
      if (step === NOT_ARRIVED) this.admit(intention);
    });
    return true;
  }

  value(): number {
    const { next, achieved } = this.state;
    let unfinished = 0;
    for (const step of next) if (step >= 0) unfinished += this.left[step];
    const risk = this.flipChance * (this.lateExposure + EARLY_RISK * this.totalExposure);
    return achieved - UNFINISHED_COST * unfinished - STRANDED_COST * this.stranded - risk;
  }

  schedule(): Schedule {
    return {
      moves: this.moves.slice(0, this.length),
      finishes: Array.from(this.state.next, (step) => step === ACHIEVED),
      achieved: this.state.achieved,
      stranded: this.stranded,
      value: this.value(),
    };
  }
}
