import type { Random } from "../../../../core/random.ts";
import { ACTION, childrenOf, literalOf, NONE } from "../../forest.ts";
import { ACHIEVED, goalCheck, NOT_ARRIVED } from "../../rulebook.ts";
import type { Move, State } from "../../state.ts";
import type { Outlook, Schedule } from "./schedule.ts";
import { type Event, Script } from "./script.ts";
import { Timelines } from "./timelines.ts";

/** Far less than the usual gap of 1 between moves, and far more than a write's delay. */
export const NUDGE = 1e-3;
/** Making an event takes about as long as moving this many accesses. */
const EVENT_WORK = 20;
/** In a reroute: that it starts one goal higher, and that it avoids a plan instead of quitting it. */
const CLIMB_CHANCE = 0.3;
const AVOID_CHANCE = 0.7;
/** That a new route counts on a goal being skipped. */
const SKIP_CHANCE = 0.5;

/** A schedule that may break the rules: a chain of timed events for each intention. */
export class Draft {
  readonly timelines: Timelines<Event>;
  readonly chains: Event[][];
  /** Whether each chain goes on to achieve its goal. */
  readonly finishes: boolean[];
  /** The earliest time for each intention's events. */
  readonly release: number[];
  private readonly state: State;
  private readonly random: Random;
  private readonly horizon: number;

  constructor({ state, arrivalAt }: Outlook, { moves, finishes }: Schedule, random: Random) {
    const { truth, next, rulebook } = state;
    this.state = state;
    this.random = random;
    this.horizon = moves.length;
    this.finishes = [...finishes];
    // Guards lie beyond the real variables, and start true.
    this.timelines = new Timelines((variable) =>
      literalOf(variable, truth[2 * variable + 1] !== 0),
    );
    const times = Array.from(next, () => new Map<number, number>());
    for (let time = 0; time < moves.length; time++)
      times[rulebook.owner[moves[time]]].set(moves[time], time);
    this.release = times.map((own, intention) =>
      next[intention] === NOT_ARRIVED
        ? Math.min(arrivalAt, own.values().next().value ?? moves.length) - 0.5
        : Number.NEGATIVE_INFINITY,
    );
    this.chains = times.map((own, intention) => this.chainOf(intention, [...own.keys()], own));
    for (const event of this.eventsInOrder()) this.add(event);
  }

  moves(): Int32Array {
    return new Int32Array(
      this.eventsInOrder()
        .filter((event) => event.isMove)
        .map((event) => event.step),
    );
  }

  /** Carries a chain on to its goal, by plans picked at random. */
  extend(intention: number): void {
    const { after } = this.state.rulebook;
    const path = movesIn(this.chains[intention]);
    let step =
      path.length > 0 ? after[path[path.length - 1]] : new Script(this.state, intention).step;
    for (; step !== ACHIEVED; step = after[step]) {
      if (step < NOT_ARRIVED) step = goalCheck(step);
      else this.addWayThrough(step, path);
    }
    this.finishes[intention] = true;
    this.replace(intention, path);
  }

  /** Drops an event and all that follow it. */
  truncate(event: Event): void {
    const chain = this.chains[event.intention];
    this.finishes[event.intention] = false;
    this.replace(event.intention, movesIn(chain.slice(0, chain.indexOf(event))));
  }

  /** Finds another way past an event: works on a skipped goal, skips one, or changes plan. */
  reroute(event: Event): void {
    const { random, state } = this;
    const { forest, rules, conditional } = state.rulebook;
    const { parent, end } = forest;
    const chain = this.chains[event.intention];
    let before = movesIn(chain.slice(0, chain.indexOf(event)));
    let rest = movesIn(chain.slice(chain.indexOf(event)));
    if (event.isMove) {
      let plan = parent[event.step];
      if (plan === NONE) {
        this.extend(event.intention);
        return;
      }
      while (parent[parent[plan]] !== NONE && random.chance(CLIMB_CHANCE))
        plan = parent[parent[plan]];
      const goal = parent[plan];
      const isOutside = (move: Move) => move < goal || move >= end[goal];
      if (rules === "literature" && state.tried[plan]) return;
      if (!state.tried[plan] && (rules === "literature" || random.chance(AVOID_CHANCE)))
        before = before.filter(isOutside);
      rest = rest.filter(isOutside);
      const others = this.untried(goal).filter((other) => other !== plan);
      const maySkip = conditional[goal] === 1 && parent[goal] !== NONE;
      if (others.length === 0 && !maySkip) return;
      if (others.length > 0 && !(maySkip && random.chance(SKIP_CHANCE)))
        this.addPlan(random.pick(others), before);
    } else if (this.untried(event.step).length > 0) {
      this.addPlan(random.pick(this.untried(event.step)), before);
    }
    this.replace(event.intention, [...before, ...rest]);
  }

  private untried(goal: number): number[] {
    return childrenOf(this.state.rulebook.forest, goal).filter((plan) => !this.state.tried[plan]);
  }

  private addPlan(plan: number, path: Move[]): void {
    for (const step of childrenOf(this.state.rulebook.forest, plan)) this.addWayThrough(step, path);
  }

  private addWayThrough(step: number, path: Move[]): void {
    const { forest, conditional } = this.state.rulebook;
    if (forest.kind[step] === ACTION) {
      path.push(step);
      return;
    }
    const plans = this.untried(step);
    const maySkip = conditional[step] === 1 && forest.parent[step] !== NONE;
    if (plans.length === 0 || (maySkip && this.random.chance(SKIP_CHANCE))) return;
    this.addPlan(this.random.pick(plans), path);
  }

  private replace(intention: number, path: readonly Move[]): void {
    const times = new Map<number, number>();
    for (const event of this.chains[intention]) {
      times.set(event.step, event.time);
      for (const access of event.accesses) this.timelines.remove(access);
    }
    this.chains[intention] = this.chainOf(intention, path, times);
    for (const event of this.chains[intention]) this.add(event);
  }

  /** Steps that have a time keep it, and new moves are spread out between those. */
  private chainOf(
    intention: number,
    path: readonly Move[],
    times: ReadonlyMap<number, number>,
  ): Event[] {
    const { random, state } = this;
    if (state.next[intention] === ACHIEVED) return [];
    const script = new Script(state, intention);
    for (const move of path) if (state.rulebook.forest.kind[move] === ACTION) script.reach(move);
    this.finishes[intention] &&= script.reach(ACHIEVED);
    const { events } = script;
    let time = Math.max(
      this.release[intention],
      Math.min(-1, (times.get(events[0]?.step) ?? 0) - 1),
    );
    let anchor = 0;
    const pace = random.uniform();
    events.forEach((event, index) => {
      const timeAt = (at: number) => times.get(events[at].step) ?? Number.NEGATIVE_INFINITY;
      for (anchor = Math.max(anchor, index); anchor < events.length && timeAt(anchor) <= time; )
        anchor++;
      if (anchor === index) {
        time = timeAt(index);
      } else {
        const room =
          anchor < events.length ? timeAt(anchor) - time : Math.max(1, this.horizon - time);
        time += (room / (anchor - index + 1)) * (event.isMove ? pace : NUDGE * (1 + pace));
      }
      event.time = time;
      event.previous = index > 0 ? events[index - 1] : undefined;
      event.next = events.at(index + 1);
    });
    this.timelines.work += EVENT_WORK * (events.length + 1);
    return events;
  }

  private add(event: Event): void {
    for (const access of event.accesses) this.timelines.add(access, event.time);
  }

  private eventsInOrder(): Event[] {
    return this.chains.flat().sort((a, b) => a.time - b.time);
  }
}

function movesIn(events: readonly Event[]): Move[] {
  return events.filter((event) => event.isMove).map((event) => event.step);
}
