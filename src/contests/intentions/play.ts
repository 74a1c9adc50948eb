import { InputError } from "../../core/errors.ts";
import type { Outcome } from "../../core/outcome.ts";
import type { Forest } from "./forest.ts";
import { type Obstacle, obstacles } from "./obstacles.ts";
import { type Rulebook, type RuleSet, rulebookOf } from "./rulebook.ts";
import { Run, type Turn } from "./run.ts";
import type { Scenario } from "./scenario.ts";
import type { Briefing, Forfeit, Solver } from "./solver.ts";
import type { Move } from "./state.ts";

/** With the forest, enough to play a run again. */
export interface Recording {
  readonly rules: RuleSet;
  readonly scenario: Scenario;
  readonly moves: readonly Move[];
}

export interface IntentionsDetail {
  readonly goals: number;
  readonly missed: readonly Obstacle[];
  /** The solver's CPU time for each turn. The first includes its preparation. */
  readonly decisionMicroseconds: readonly number[];
  readonly recording?: Recording;
}

export interface Clock {
  /** The CPU time that the solver has used, from any starting point. */
  cpuSeconds(): number;
  readonly limitSeconds: number;
}

/** Plays one solver through one scenario. A move that comes after the time limit is not played. */
export async function playScenario(
  rulebook: Rulebook,
  scenario: Scenario,
  makeSolver: (briefing: Briefing) => Solver,
  clock: Clock,
): Promise<Outcome<IntentionsDetail> & { readonly detail: IntentionsDetail }> {
  const run = new Run(rulebook, scenario);
  const decisionMicroseconds: number[] = [];
  let solver: Solver | undefined;
  let spent = 0;
  let forfeit: Forfeit | undefined;
  for (let turn = run.nextTurn(); turn; turn = run.nextTurn()) {
    const before = clock.cpuSeconds();
    solver ??= makeSolver({
      rulebook,
      changeRate: scenario.changeRate,
      lateGoals: scenario.lateGoals,
    });
    const answer = await solver.choose(turn);
    const taken = clock.cpuSeconds() - before;
    decisionMicroseconds.push(Math.round(taken * 1e6));
    spent += taken;
    if (answer instanceof Object) {
      forfeit = answer;
    } else if (spent > clock.limitSeconds) {
      forfeit = {
        verdict: "timeout",
        reason: `used its ${clock.limitSeconds} CPU seconds by tick ${turn.tick}`,
      };
    } else if (!run.play(answer)) {
      forfeit = {
        verdict: "illegal-move",
        reason: `move ${answer} is not legal at tick ${turn.tick}`,
      };
    }
    if (forfeit) break;
  }
  return {
    score: run.state.achieved,
    verdict: "ok",
    ...forfeit,
    detail: {
      goals: rulebook.forest.roots.length,
      missed: obstacles(run),
      decisionMicroseconds,
      recording: { rules: rulebook.rules, scenario: run.scenarioSoFar(), moves: run.moves },
    },
  };
}

/** Plays a recording again, showing `visit` each turn before its move. Returns the finished run. */
export function replay(
  forest: Forest,
  { rules, scenario, moves }: Recording,
  visit?: (turn: Turn, move: Move, run: Run) => void,
): Run {
  const run = new Run(rulebookOf(forest, rules), scenario);
  let turn = run.nextTurn();
  for (const move of moves) {
    if (turn) visit?.(turn, move, run);
    if (!turn || !run.play(move))
      throw new InputError(
        `recorded move ${move} is not legal at tick ${run.tick}. The recording is of another forest, or was altered.`,
      );
    turn = run.nextTurn();
  }
  return run;
}
