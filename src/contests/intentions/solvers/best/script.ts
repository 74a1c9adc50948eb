import { ACTION, childrenOf, GOAL, type Literal, NONE } from "../../forest.ts";
import { ACHIEVED, goalCheck, NOT_ARRIVED } from "../../rulebook.ts";
import type { Move, State } from "../../state.ts";
import { Access } from "./timelines.ts";

/** A move, or the skipping of a goal, in one intention's chain of them. */
export class Event {
  readonly intention: number;
  /** The move, or the goal that is skipped. */
  readonly step: number;
  readonly isMove: boolean;
  readonly accesses: Access<Event>[] = [];
  time = Number.NaN;
  previous: Event | undefined = undefined;
  next: Event | undefined = undefined;

  constructor(intention: number, step: number, isMove: boolean) {
    this.intention = intention;
    this.step = step;
    this.isMove = isMove;
  }

  read(literal: Literal): void {
    if (this.accesses.some((access) => access.literal === literal)) return;
    this.accesses.push(new Access<Event>(literal, false, this));
  }

  write(literal: Literal): void {
    this.accesses.push(new Access<Event>(literal, true, this));
  }
}

/**
 * Turns an intention's moves into events whose reads say when the rules allow those moves.
 *
 * A goal that is to be worked on must stay false for as long as it is the next step, or it is
 * skipped. So each literal has a guard, an extra variable that is made true when such a wait
 * starts, made false by any write of the literal, and read when the wait ends.
 *
 * This model is close but not exact, and what comes of it is always tried on the real rules.
 */
export class Script {
  readonly events: Event[] = [];
  /** The next step after the events so far, or a `goalCheck`. */
  step: number;
  private readonly state: State;
  private readonly intention: number;

  constructor(state: State, intention: number) {
    const next = state.next[intention];
    this.state = state;
    this.intention = intention;
    this.step = next === NOT_ARRIVED ? state.rulebook.forest.roots[intention] : next;
  }

  /** Goes on to an action or to `ACHIEVED`. Returns false, and adds nothing, if no way leads there. */
  reach(target: Move): boolean {
    const { events, state } = this;
    const { forest, after, conditional, rules } = state.rulebook;
    const { parent, end, spans, literals } = forest;
    const origin = this.settled(this.step, target);
    const reads: Literal[] = [];
    const skips: Event[] = [];
    let awaited = NONE;
    let step = origin;
    if (!this.leadsTo(step, target)) {
      if (rules === "literature" || step < 0) return false;
      reads.push(...this.blockers(step));
      do {
        if (parent[step] === NONE) return false;
        step = parent[parent[step]];
      } while (!this.leadsTo(step, target));
    }
    // A move that falls back or has adopted a plan does its skipping at the moment of its action.
    let isUnderWay = step !== origin;
    const fallsBack = isUnderWay;
    while (step !== target) {
      if (!this.leadsTo(step, target)) return false;
      if (this.contains(step, target)) {
        let plan = step + 1;
        while (end[plan] <= target) plan = end[plan];
        if (state.tried[plan] || this.contains(plan, origin)) return false;
        if (conditional[step] && spans[2 * step + 1] - spans[2 * step] === 1) {
          reads.push(literals[spans[2 * step]] ^ 1);
          if (!isUnderWay) awaited = literals[spans[2 * step]];
        }
        this.addCondition(plan, reads);
        isUnderWay = true;
        step = plan + 1;
      } else {
        const skip = new Event(this.intention, step, false);
        if (isUnderWay) this.addCondition(step, reads);
        else skips.push(skip);
        for (const literal of this.addCondition(step, [])) skip.read(literal);
        step = this.settled(after[step], target);
      }
    }
    events.push(...skips);
    if (awaited !== NONE) reads.push(this.startWait(awaited));
    this.step = target === ACHIEVED ? ACHIEVED : after[target];
    if (target !== ACHIEVED) this.addMove(target, this.addCondition(target, reads));
    else if (fallsBack) this.addMove(forest.roots[this.intention], reads);
    return true;
  }

  private addMove(move: Move, reads: readonly Literal[]): void {
    const { forest, rules } = this.state.rulebook;
    const event = new Event(this.intention, move, true);
    for (const literal of reads) event.read(literal);
    for (let at = forest.spans[2 * move + 1]; at < forest.spans[2 * move + 2]; at++) {
      event.write(forest.literals[at]);
      if (rules === "competition") event.write(this.guardOf(forest.literals[at]) ^ 1);
    }
    this.events.push(event);
  }

  /** Returns the guard that the wait's end must read. */
  private startWait(literal: Literal): Literal {
    const last = this.events.at(-1);
    const guard = this.guardOf(literal);
    if (!last?.accesses.some((access) => access.literal >> 1 === literal >> 1))
      last?.read(literal ^ 1);
    last?.write(guard);
    return guard;
  }

  private guardOf(literal: Literal): Literal {
    return this.state.truth.length + 2 * literal + 1;
  }

  private addCondition(node: number, reads: Literal[]): Literal[] {
    const { spans, literals } = this.state.rulebook.forest;
    for (let at = spans[2 * node]; at < spans[2 * node + 1]; at++) reads.push(literals[at]);
    return reads;
  }

  /** Literals that together block a step, preferring those that hold now. */
  private blockers(step: number): Literal[] {
    const { rulebook, truth } = this.state;
    const options =
      rulebook.forest.kind[step] === ACTION ? [step] : childrenOf(rulebook.forest, step);
    return options.flatMap((node) => {
      const condition = this.addCondition(node, []);
      const literal = condition.findLast((needed) => !truth[needed]) ?? condition.at(-1);
      return literal === undefined ? [] : [literal ^ 1];
    });
  }

  /** Passes goal checks, except that of a goal that has to be tried again to reach `target`. */
  private settled(from: number, target: Move): number {
    let step = from;
    while (step < NOT_ARRIVED) {
      const goal = goalCheck(step);
      step = this.contains(goal, target) ? goal : this.state.rulebook.after[goal];
    }
    return step;
  }

  /** Whether skipping goals alone gets from a step to `target` or to a goal above it. */
  private leadsTo(from: number, target: Move): boolean {
    const { after, conditional, forest } = this.state.rulebook;
    for (let step = from; step !== target; step = this.settled(after[step], target)) {
      if (step === ACHIEVED) return false;
      if (forest.kind[step] === GOAL && this.contains(step, target)) return step >= from;
      if (!conditional[step]) return false;
    }
    return true;
  }

  private contains(node: number, inner: number): boolean {
    return node <= inner && inner < this.state.rulebook.forest.end[node];
  }
}
