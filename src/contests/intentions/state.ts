import { ACTION, type Literal, NONE } from "./forest.ts";
import { ACHIEVED, goalCheck, NOT_ARRIVED, type Rulebook } from "./rulebook.ts";

/**
 * The action that a move ends in, or the top-level goal if skipping finishes the intention.
 * That says it all: the plans that it adopts are the untried ones above the action.
 */
export type Move = number;

/**
 * The rules: a position, its legal moves, and what they do. The judge, the solvers' look-ahead
 * and replays all use this class. It knows nothing of the changes and goals that are to come.
 *
 * An intention found to be blocked sleeps, and watches the literals that could free it. So a tick
 * costs time only for the intentions that it touches.
 */
export class State {
  readonly rulebook: Rulebook;
  /** 1 for each literal that holds. */
  readonly truth: Uint8Array;
  /** Each intention's next step: a goal, an action, `ACHIEVED` or `NOT_ARRIVED`. */
  readonly next: Int32Array;
  /** 1 for each plan that has been adopted. */
  readonly tried: Uint8Array;
  /** The first `awakeCount` are in no order, and include every intention that has a move. */
  readonly awake: Int32Array;
  awakeCount = 0;
  achieved = 0;
  /** Where `findMoves` leaves its answer. */
  readonly found: Move[] = [];

  /** Each intention's place in `awake`, or `NONE`. */
  private readonly place: Int32Array;
  /** For each literal, bit i % 32 is set if intention i must be looked at when it becomes true. */
  protected readonly watchers: Int32Array;
  /** The bits of the intentions that `settle` has yet to look at. */
  protected stirred = 0;
  /** All the arrays above are views of this, so that one call copies a position. */
  private readonly memory: Uint8Array;
  private foundCount = 0;

  private readonly kind: Uint8Array;
  private readonly end: Int32Array;
  private readonly spans: Int32Array;
  private readonly literals: Int32Array;
  private readonly conditional: Uint8Array;
  private readonly after: Int32Array;

  /** No goal has arrived, and no variable has a value until `set` gives it one. */
  constructor(rulebook: Rulebook) {
    const { roots, variables, kind, end, spans, literals } = rulebook.forest;
    this.rulebook = rulebook;
    this.kind = kind;
    this.end = end;
    this.spans = spans;
    this.literals = literals;
    this.conditional = rulebook.conditional;
    this.after = rulebook.after;
    const intentions = roots.length;
    const literalCount = 2 * variables.length;
    const wordBytes = 4 * (3 * intentions + literalCount);
    const buffer = new ArrayBuffer(wordBytes + literalCount + kind.length);
    this.memory = new Uint8Array(buffer);
    this.next = new Int32Array(buffer, 0, intentions).fill(NOT_ARRIVED);
    this.awake = new Int32Array(buffer, 4 * intentions, intentions);
    this.place = new Int32Array(buffer, 8 * intentions, intentions).fill(NONE);
    this.watchers = new Int32Array(buffer, 12 * intentions, literalCount);
    this.truth = new Uint8Array(buffer, wordBytes, literalCount);
    this.tried = new Uint8Array(buffer, wordBytes + literalCount);
  }

  copyFrom(other: State): this {
    this.memory.set(other.memory);
    this.awakeCount = other.awakeCount;
    this.achieved = other.achieved;
    this.stirred = other.stirred;
    return this;
  }

  /** Makes a literal true. */
  set(literal: Literal): void {
    this.truth[literal] = 1;
    this.truth[literal ^ 1] = 0;
    this.stirred |= this.watchers[literal];
    this.watchers[literal] = 0;
  }

  /** Gives the agent a top-level goal. */
  admit(intention: number): void {
    this.next[intention] = this.rulebook.forest.roots[intention];
    this.stirred |= 1 << intention;
  }

  /** Skips the next steps whose goals hold. Call it after any change, before asking for moves. */
  settle(): void {
    const { next, place } = this;
    while (this.stirred !== 0) {
      const bit = 31 - Math.clz32(this.stirred);
      this.stirred ^= 1 << bit;
      for (let intention = bit; intention < next.length; intention += 32) {
        let step = next[intention];
        if (step < 0) continue;
        if (place[intention] === NONE) {
          place[intention] = this.awakeCount;
          this.awake[this.awakeCount++] = intention;
        }
        while (step >= 0 && this.conditional[step] === 1 && this.goalHolds(step, intention)) {
          step = this.following(step, intention);
          this.advance(intention, step);
        }
      }
    }
  }

  /** Puts an intention's legal moves in `found` and returns their number. */
  findMoves(intention: number): number {
    const step = this.next[intention];
    if (step < 0) return 0;
    this.foundCount = 0;
    this.findFrom(step, intention);
    if (this.foundCount === 0 && this.rulebook.rules === "competition") {
      const { parent } = this.rulebook.forest;
      for (let plan = parent[step]; plan !== NONE; plan = parent[parent[plan]]) {
        this.findFrom(parent[plan], intention);
      }
      if (this.foundCount > 1) this.dropRepeats();
    }
    if (this.foundCount === 0) this.sleep(intention);
    return this.foundCount;
  }

  /** One intention's legal moves, in document order. */
  movesOf(intention: number): Move[] {
    const count = this.findMoves(intention);
    return this.found.slice(0, count).sort((a, b) => a - b);
  }

  /** Every legal move, in document order. */
  legalMoves(): Move[] {
    const intentions = this.awake.slice(0, this.awakeCount).sort();
    return Array.from(intentions).flatMap((intention) => this.movesOf(intention));
  }

  hasMove(): boolean {
    while (this.awakeCount > 0) if (this.findMoves(this.awake[0]) > 0) return true;
    return false;
  }

  isLegal(move: Move): boolean {
    const intention = this.rulebook.owner[move];
    if (intention === undefined) return false;
    for (let i = this.findMoves(intention) - 1; i >= 0; i--)
      if (this.found[i] === move) return true;
    return false;
  }

  /** The move must be legal. */
  play(move: Move): void {
    const { spans, literals, tried } = this;
    const intention = this.rulebook.owner[move];
    if (move !== this.next[intention]) {
      const { parent } = this.rulebook.forest;
      for (
        let plan = parent[move];
        plan !== NONE && tried[plan] === 0;
        plan = parent[parent[plan]]
      ) {
        tried[plan] = 1;
      }
    }
    const last = spans[2 * move + 2];
    for (let at = spans[2 * move + 1]; at < last; at++) this.set(literals[at]);
    const step = this.following(move, intention);
    this.advance(intention, step);
    if (step >= 0 && this.conditional[step] === 1) this.stirred |= 1 << intention;
  }

  private advance(intention: number, step: number): void {
    this.next[intention] = step;
    if (step !== ACHIEVED) return;
    this.achieved++;
    this.sleep(intention);
  }

  protected sleep(intention: number): void {
    const { awake, place } = this;
    const vacated = place[intention];
    if (vacated === NONE) return;
    const last = awake[--this.awakeCount];
    awake[vacated] = last;
    place[last] = vacated;
    place[intention] = NONE;
  }

  /** Whether a node's condition holds. If not, the intention watches the literal that fails. */
  private holds(node: number, intention: number): boolean {
    const { spans, literals, truth } = this;
    const last = spans[2 * node + 1];
    for (let at = spans[2 * node]; at < last; at++) {
      const literal = literals[at];
      if (truth[literal] === 0) {
        this.watchers[literal] |= 1 << intention;
        return false;
      }
    }
    return true;
  }

  /** A goal that stops holding opens its plans, so that is watched for too. */
  private goalHolds(goal: number, intention: number): boolean {
    if (!this.holds(goal, intention)) return false;
    for (let at = this.spans[2 * goal]; at < this.spans[2 * goal + 1]; at++) {
      this.watchers[this.literals[at] ^ 1] |= 1 << intention;
    }
    return true;
  }

  /** The next step once `step` is finished. A goal that its plan did not achieve comes again. */
  private following(step: number, intention: number): number {
    let following = this.after[step];
    while (following < NOT_ARRIVED) {
      const goal = goalCheck(following);
      following = this.goalHolds(goal, intention) ? this.after[goal] : goal;
    }
    return following;
  }

  private findFrom(first: number, intention: number): void {
    for (let step = first; step !== ACHIEVED; step = this.following(step, intention)) {
      if (!this.findWithin(step, intention)) return;
    }
    this.found[this.foundCount++] = this.rulebook.forest.roots[intention];
  }

  /** Finds the moves that end inside a step. Returns whether a move can also pass right through. */
  private findWithin(step: number, intention: number): boolean {
    if (this.kind[step] === ACTION) {
      if (this.holds(step, intention)) this.found[this.foundCount++] = step;
      return false;
    }
    const { end } = this;
    const isConditional = this.conditional[step] === 1;
    if (isConditional && this.goalHolds(step, intention)) return true;
    let passes = false;
    for (let plan = step + 1; plan < end[step]; plan = end[plan]) {
      if (this.tried[plan] === 1 || !this.holds(plan, intention)) continue;
      let inner = plan + 1;
      while (inner < end[plan] && this.findWithin(inner, intention)) inner = end[inner];
      if (inner === end[plan]) passes = !isConditional;
    }
    return passes;
  }

  /** Two enclosing goals can lead to one action, and that is one move. */
  private dropRepeats(): void {
    const { found } = this;
    let kept = 1;
    for (let i = 1; i < this.foundCount; i++) {
      if (found.lastIndexOf(found[i], kept - 1) < 0) found[kept++] = found[i];
    }
    this.foundCount = kept;
  }
}
