import { ACHIEVED, mostMoves, NOT_ARRIVED } from "../../rulebook.ts";
import type { Briefing } from "../../solver.ts";
import { type Move, State } from "../../state.ts";
import type { Needs } from "./needs.ts";
import { isChanging, Risk } from "./risk.ts";
import type { Outlook, Schedule } from "./schedule.ts";

/** What an untouched tree costs beyond its missed goal, so that progress is a slope to climb. */
const UNFINISHED_COST = 0.5;
const STRANDED_COST = 1;
/** `Risk` knows nothing of other plans or of skipping, so it overstates the loss. */
const RISK_COST = 0.2;
const MOVE_WORK = 3;

/** Plays moves on a copy of the position under the real rules, and values the result. */
export class Projection {
  readonly state: State;
  readonly needs: Needs;
  length = 0;
  work = 0;
  private readonly moves: Int32Array;
  private readonly reached: Int32Array;
  /** Absent in a world that never changes. */
  private readonly risk: Risk | undefined;
  private origin: State;
  private arrivalAt = 0;
  private isWaiting = false;
  private stranded = 0;

  constructor(briefing: Briefing, needs: Needs) {
    const { rulebook } = briefing;
    this.state = this.origin = new State(rulebook);
    this.moves = new Int32Array(mostMoves(rulebook.forest));
    this.reached = new Int32Array(this.moves.length);
    this.needs = needs;
    this.risk = isChanging(briefing) ? new Risk(briefing, needs) : undefined;
  }

  start({ state, arrivalAt }: Outlook): void {
    this.origin = state;
    this.state.copyFrom(state);
    this.arrivalAt = arrivalAt;
    this.isWaiting = state.next.includes(NOT_ARRIVED);
    this.length = this.stranded = 0;
    this.work += 20 + state.next.length;
  }

  play(move: Move): void {
    const { state } = this;
    state.play(move);
    state.settle();
    this.moves[this.length] = move;
    this.reached[this.length++] = state.next[state.rulebook.owner[move]];
    if (this.length >= this.arrivalAt) this.admitAll();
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

  /** The value before risk, which is the costly part to work out. */
  hope(): number {
    const { next, achieved } = this.state;
    let unfinished = 0;
    for (const step of next) if (step >= 0) unfinished += this.needs.left[step];
    return achieved - UNFINISHED_COST * unfinished - STRANDED_COST * this.stranded;
  }

  schedule(): Schedule {
    const moves = this.moves.slice(0, this.length);
    if (this.risk) this.work += MOVE_WORK * moves.length;
    return {
      moves,
      finishes: Array.from(this.state.next, (step) => step === ACHIEVED),
      achieved: this.state.achieved,
      stranded: this.stranded,
      value: this.hope() - RISK_COST * (this.risk?.of(this.origin, moves, this.reached) ?? 0),
    };
  }
}
