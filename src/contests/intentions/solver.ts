import type { Verdict } from "../../core/outcome.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Turn } from "./run.ts";
import type { Rates } from "./scenario.ts";
import type { Move } from "./state.ts";

/** All that a solver is told before the first tick. */
export interface Briefing extends Rates {
  readonly rulebook: Rulebook;
}

/** Ends the run early, as when an outside program dies. The goals achieved so far stand. */
export interface Forfeit {
  readonly verdict: Exclude<Verdict, "ok">;
  readonly reason: string;
}

export interface Solver {
  /** Called only when there is a legal move. */
  choose(turn: Turn): Move | Forfeit | Promise<Move | Forfeit>;
}
