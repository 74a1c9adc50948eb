import type { State } from "../../state.ts";

/** Where planning starts. */
export interface Outlook {
  readonly state: State;
  /** After how many moves the goals that are still to come are taken to arrive. */
  readonly arrivalAt: number;
}

/** Moves that the rules allow one after another, if the world stays as it is. */
export interface Schedule {
  readonly moves: Int32Array;
  /** Whether each intention ends up achieved. */
  readonly finishes: readonly boolean[];
  readonly achieved: number;
  /** How many late goals may well arrive after the moves that were to prepare for them. */
  readonly stranded: number;
  /** Goals achieved, less allowances for unfinished work, stranded goals and the risk of change. */
  readonly value: number;
}
