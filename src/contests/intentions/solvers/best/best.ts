import type { Random } from "../../../../core/random.ts";
import type { Turn } from "../../run.ts";
import { latestArrival } from "../../scenario.ts";
import type { Briefing, Solver } from "../../solver.ts";
import { type Move, State } from "../../state.ts";
import { Forecast } from "./forecast.ts";
import { findNeeds } from "./needs.ts";
import { Planner } from "./planner.ts";
import { isChanging } from "./risk.ts";
import type { Outlook, Schedule } from "./schedule.ts";

// Budgets at effort 1, in units of work of roughly 50 ns.
/** For the only schedule of a run that holds no surprises. */
const STILL_BUDGET = 1e8;
/** For the first schedule of any other run, and for winning back goals that a change has cost. */
const RESCUE_BUDGET = 2e6;
/** For making a schedule safer after a surprise, or trying again for goals given up earlier. */
const POLISH_BUDGET = 3e5;
/** For finding a schedule that follows on from a safer move. */
const SWAP_BUDGET = 1.5e5;
/** For each tick's forecast in the endgame. */
const FORECAST_BUDGET = 3e5;
/** For a whole run. A share is free from the start, and the rest is released as the run goes on. */
const RUN_BUDGET = 1.5e8;
const OPENING_SHARE = 0.25;
/** Released on top of that in the endgame, so that a long run cannot have spent it. */
const ENDGAME_BUDGET = 1e8;

/** The moves left when the endgame starts. Before it, so much can be repaired that futures are noise. */
const ENDGAME_MOVES = 220;
/** A longer schedule is just followed, because each departure from it costs a pass over it. */
const MOST_MOVES_STEERED = 2000;

/** Plans take late goals to come this much later than they can, and so keep helpers in reserve. */
const ARRIVAL_MARGIN = 0.15;
const MOST_SWAPS_TRIED = 3;

/**
 * Keeps a complete schedule, and repairs it when the world changes or a goal arrives. While such
 * surprises are possible, it plays the safest move after which the schedule loses no goal.
 */
export class BestSolver implements Solver {
  private readonly planner: Planner;
  private readonly forecast: Forecast;
  private readonly effort: number;
  private readonly latestArrival: number;
  private readonly isChanging: boolean;
  private readonly goals: number;
  private readonly trial: State;
  private toArrive: number;
  private turns = 0;
  private schedule: Schedule | undefined;

  constructor(briefing: Briefing, effort: number, random: Random) {
    const { forest } = briefing.rulebook;
    const needs = findNeeds(briefing.rulebook);
    this.planner = new Planner(briefing, needs, random);
    this.forecast = new Forecast(briefing, needs, random);
    this.effort = effort;
    this.latestArrival = latestArrival(forest);
    this.isChanging = isChanging(briefing);
    this.goals = this.toArrive = forest.roots.length;
    this.trial = new State(briefing.rulebook);
  }

  choose({ state, tick, changed, arrived }: Turn): Move {
    this.turns++;
    this.toArrive -= arrived.length;
    const window = Math.max(1, this.latestArrival - tick);
    const outlook = { state, arrivalAt: window + Math.ceil(ARRIVAL_MARGIN * this.latestArrival) };
    let { schedule } = this;
    const isSurprised = changed.length > 0 || arrived.length > 0;
    if (!schedule || (isSurprised && this.hasBudget())) {
      schedule = this.replan(outlook, schedule);
    } else if (!state.isLegal(schedule.moves[0])) {
      if (!this.hasBudget()) return this.muddleThrough(state, schedule);
      schedule = this.replan(outlook, schedule);
    }
    const safer =
      this.isStill() || !this.hasBudget() ? undefined : this.safer(outlook, schedule, window);
    this.schedule = safer?.rest ?? { ...schedule, moves: schedule.moves.subarray(1) };
    return safer?.move ?? schedule.moves[0];
  }

  private isStill(): boolean {
    return !this.isChanging && this.toArrive === 0;
  }

  private hasBudget(): boolean {
    const movesLeft = this.schedule?.moves.length ?? 0;
    const progress = this.turns / (this.turns + movesLeft);
    const released =
      (OPENING_SHARE + (1 - OPENING_SHARE) * progress) * RUN_BUDGET +
      (movesLeft <= ENDGAME_MOVES ? ENDGAME_BUDGET : 0);
    return this.planner.work + this.forecast.work < released * Math.max(1, this.effort);
  }

  private replan(outlook: Outlook, old: Schedule | undefined): Schedule {
    const { planner, effort, goals } = this;
    const rescue = effort * (this.isStill() ? STILL_BUDGET / (old ? 10 : 1) : RESCUE_BUDGET);
    const start = old
      ? planner.repair(outlook, old, rescue, true)
      : planner.adapt(outlook, new Int32Array(0));
    const target = old && !this.isStill() ? old.achieved : goals;
    return planner.improve(outlook, start, ({ achieved, stranded }) => {
      if (achieved < target) return rescue;
      return this.isChanging || achieved < goals || stranded > 0 ? effort * POLISH_BUDGET : 0;
    });
  }

  /** A move that the forecast prefers to the schedule's next, and a schedule that then loses no goal. */
  private safer({ state, arrivalAt }: Outlook, schedule: Schedule, window: number) {
    if (schedule.moves.length > MOST_MOVES_STEERED) return undefined;
    const budget = schedule.moves.length > ENDGAME_MOVES ? 0 : this.effort * FORECAST_BUDGET;
    const moves = state.legalMoves();
    if (moves.length === 1) return undefined;
    for (const move of this.forecast
      .rank(state, moves, window, budget)
      .slice(0, MOST_SWAPS_TRIED)) {
      if (move === schedule.moves[0]) break;
      const trial = this.trial.copyFrom(state);
      trial.play(move);
      trial.settle();
      const rest = this.planner.repair(
        { state: trial, arrivalAt: arrivalAt - 1 },
        schedule,
        this.effort * SWAP_BUDGET,
        false,
      );
      if (rest.achieved >= schedule.achieved) return { move, rest };
    }
    return undefined;
  }

  /** With no work left to spend: the schedule's next legal move, and after those any move. */
  private muddleThrough(state: State, schedule: Schedule): Move {
    const index = schedule.moves.findIndex((move) => state.isLegal(move));
    this.schedule = {
      ...schedule,
      moves: schedule.moves.subarray(index < 0 ? schedule.moves.length : index + 1),
    };
    if (index >= 0) return schedule.moves[index];
    state.hasMove();
    return state.movesOf(state.awake[0])[0];
  }
}
