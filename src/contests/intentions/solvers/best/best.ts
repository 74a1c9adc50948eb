import type { Random } from "../../../../core/random.ts";
import type { Turn } from "../../run.ts";
import { latestArrival } from "../../scenario.ts";
import type { Briefing, Solver } from "../../solver.ts";
import { type Move, State } from "../../state.ts";
import { Forecast } from "./forecast.ts";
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
/** For each tick's forecast. */
const FORECAST_BUDGET = 3e4;
/** For a whole run. A share is free from the start, and the rest is released as the run goes on. */
const RUN_BUDGET = 1.5e8;
const OPENING_SHARE = 0.25;

/** Plans take late goals to come this much later than they can, and so keep helpers in reserve. */
const ARRIVAL_MARGIN = 0.15;
const MOST_SWAPS_TRIED = 3;
const STRANDED_TOLERANCE = 0.02;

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
  private forecastWork = 0;
  private schedule: Schedule | undefined;

  constructor(briefing: Briefing, effort: number, random: Random) {
    const { forest } = briefing.rulebook;
    this.planner = new Planner(briefing, random);
    this.forecast = new Forecast(briefing, random);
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
    const progress = this.turns / (this.turns + (this.schedule?.moves.length ?? 0));
    const released = OPENING_SHARE + (1 - OPENING_SHARE) * progress;
    return this.planner.work + this.forecastWork < released * RUN_BUDGET * Math.max(1, this.effort);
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

  /** A move that the forecast prefers to the schedule's next, and an equally good schedule after it. */
  private safer({ state, arrivalAt }: Outlook, schedule: Schedule, window: number) {
    const budget = this.effort * FORECAST_BUDGET;
    // A forecast that cannot afford one future for each intention's move would be noise.
    if (state.awakeCount * schedule.moves.length > budget) return undefined;
    const moves = state.legalMoves();
    if (moves.length === 1) return undefined;
    this.forecastWork += budget;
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
        5 * budget,
        false,
      );
      if (
        rest.achieved >= schedule.achieved &&
        rest.stranded <= schedule.stranded + STRANDED_TOLERANCE
      ) {
        return { move, rest };
      }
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
