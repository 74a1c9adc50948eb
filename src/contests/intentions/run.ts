import { effectOf, type Literal, NONE } from "./forest.ts";
import type { Rulebook } from "./rulebook.ts";
import { FIRST_TICK, type Scenario } from "./scenario.ts";
import { type Move, State } from "./state.ts";

/** What a solver is shown when it must move. It reads `state`, and copies it to look ahead. */
export interface Turn {
  readonly tick: number;
  readonly state: State;
  /** The literals that the world has made true since the solver's last turn, in order. */
  readonly changed: readonly Literal[];
  /** The intentions that have arrived since then, oldest first. */
  readonly arrived: readonly number[];
}

/** The referee: it plays a scenario tick by tick, and alone knows the schedule. */
export class Run {
  readonly state: State;
  tick = FIRST_TICK - 1;
  readonly moves: Move[] = [];
  /** For each variable, the tick of its last change, or 0 if it still has its first value. */
  readonly changedAt: Int32Array;
  /** For each variable, the action that last changed it, or `NONE` for the world. */
  readonly changedBy: Int32Array;

  private readonly scenario: Scenario;
  /** The intentions that are still to arrive, the soonest last. */
  private readonly expected: number[];
  private nextChange = 0;

  constructor(rulebook: Rulebook, scenario: Scenario) {
    const { initial, arrivals } = scenario;
    this.scenario = scenario;
    this.state = new State(rulebook);
    for (const literal of initial) this.state.set(literal);
    this.changedAt = new Int32Array(initial.length);
    this.changedBy = new Int32Array(initial.length).fill(NONE);
    this.expected = [...arrivals.keys()].sort((a, b) => arrivals[b] - arrivals[a] || b - a);
  }

  /** Starts the next tick that has a legal move. `undefined` means that the run is over. */
  nextTurn(): Turn | undefined {
    const { state, expected } = this;
    const { arrivals, changes } = this.scenario;
    const changed: Literal[] = [];
    const arrived: number[] = [];
    do {
      this.tick++;
      for (; changes[this.nextChange] === this.tick; this.nextChange += 2) {
        const literal = changes[this.nextChange + 1];
        if (state.truth[literal] === 1) continue;
        this.noteChange(literal, NONE);
        state.set(literal);
        changed.push(literal);
      }
      for (
        let last = expected.length - 1;
        last >= 0 && arrivals[expected[last]] === this.tick;
        last--
      ) {
        state.admit(expected[last]);
        arrived.push(expected[last]);
        expected.length = last;
      }
      state.settle();
      if (state.hasMove()) return { tick: this.tick, state, changed, arrived };
    } while (expected.length > 0);
    return undefined;
  }

  /** Ends the turn with a move. An illegal one changes nothing and returns false. */
  play(move: Move): boolean {
    const { state } = this;
    if (!Number.isInteger(move) || !state.isLegal(move)) return false;
    const flips = effectOf(state.rulebook.forest, move).filter((literal) => !state.truth[literal]);
    state.play(move);
    for (const literal of flips) if (state.truth[literal]) this.noteChange(literal, move);
    this.moves.push(move);
    return true;
  }

  /** The scenario without the changes that the run has not reached. */
  scenarioSoFar(): Scenario {
    return { ...this.scenario, changes: this.scenario.changes.slice(0, this.nextChange) };
  }

  private noteChange(literal: Literal, action: number): void {
    this.changedAt[literal >> 1] = this.tick;
    this.changedBy[literal >> 1] = action;
  }
}
