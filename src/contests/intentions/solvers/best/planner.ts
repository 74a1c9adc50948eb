import type { Random } from "../../../../core/random.ts";
import type { Briefing } from "../../solver.ts";
import { Draft } from "./draft.ts";
import type { Needs } from "./needs.ts";
import { Pilot } from "./pilot.ts";
import { Projection } from "./projection.ts";
import type { Outlook, Schedule } from "./schedule.ts";
import { Weaver } from "./weaver.ts";

/** Work that a weave may spend on each event before it starts to give up goals. */
const PATIENCE = 200;
const MOST_GIVEN_UP = 8;
/** A short schedule has few neighbours, so its search ends after this many tries a move. */
const TRIES_PER_MOVE = 200;
/** In a variation: that it starts from nothing, and that it returns to the old moves. */
const RESTART_CHANCE = 0.1;
const RETURN_CHANCE = 0.8;
const LONGEST_DETOUR = 4;
/** In goals: how much worse a schedule the search typically still steps to. */
const TEMPERATURE = 0.05;

/**
 * Makes and improves schedules. Weaving finds interleavings that no rule of thumb would, and
 * variations deal with trees whose choice of plan depends on the order, such as routes.
 */
export class Planner {
  private readonly projection: Projection;
  private readonly pilot: Pilot;
  private readonly random: Random;
  private weavingWork = 0;

  constructor(briefing: Briefing, needs: Needs, random: Random) {
    this.random = random;
    this.projection = new Projection(briefing, needs);
    this.pilot = new Pilot(this.projection, random);
  }

  get work(): number {
    return this.projection.work + this.weavingWork;
  }

  /** The nearest thing to `moves` that the rules allow, played to its end. */
  adapt(outlook: Outlook, moves: Int32Array): Schedule {
    this.projection.start(outlook);
    this.pilot.follow(moves);
    this.pilot.improvise();
    return this.projection.schedule();
  }

  /** What the reflex would play if the world stayed as it is. */
  private react(outlook: Outlook): Schedule {
    this.projection.start(outlook);
    this.pilot.react();
    return this.projection.schedule();
  }

  /** Adapts a schedule to a new position. If that loses goals, it tries the reflex, then weaving. */
  repair(outlook: Outlook, old: Schedule, budget: number, mayGiveUp: boolean): Schedule {
    const adapted = this.adapt(outlook, old.moves);
    if (adapted.achieved >= old.achieved) return adapted;
    const reacted = this.react(outlook);
    if (reacted.achieved >= old.achieved) return reacted;
    const woven = this.weave(
      outlook,
      new Draft(outlook, old, this.random),
      budget,
      mayGiveUp ? MOST_GIVEN_UP : 0,
    );
    return woven.value > adapted.value ? woven : adapted;
  }

  /** Anneals from `start` until it has used the work that the best schedule so far deserves. */
  improve(outlook: Outlook, start: Schedule, budgetFor: (best: Schedule) => number): Schedule {
    const { work: workBefore, weavingWork: weavingBefore } = this;
    let best = start;
    let current = start;
    for (let tries = 0; tries < TRIES_PER_MOVE * (1 + current.moves.length); tries++) {
      const spent = this.work - workBefore;
      const budget = budgetFor(best) - spent;
      if (budget <= 0) break;
      const isLacking = current.achieved < current.finishes.length || current.stranded > 0;
      const floor = current.value + TEMPERATURE * Math.log(this.random.uniform());
      const next =
        isLacking && this.weavingWork - weavingBefore < spent / 2
          ? this.weave(outlook, this.ambitious(outlook, current), budget, MOST_GIVEN_UP)
          : this.vary(outlook, current, floor);
      if (next && next.value >= floor) current = next;
      if (current.value > best.value) best = current;
    }
    return best;
  }

  /** A draft that takes on one, some or all of the missed goals, and lasts longer if it should. */
  private ambitious(outlook: Outlook, schedule: Schedule): Draft {
    const { random } = this;
    const draft = new Draft(outlook, schedule, random);
    const missed = [...schedule.finishes.keys()].filter(
      (intention) => !schedule.finishes[intention],
    );
    random.shuffle(missed);
    const count = random.pick([1, 1, missed.length, 1 + random.below(missed.length)]);
    for (const intention of missed.slice(0, count)) draft.extend(intention);
    // Working on goals that could be skipped keeps intentions at hand until the late ones arrive.
    const share = schedule.stranded > 0 ? random.between(0, 0.5) : 0;
    for (const chain of [...draft.chains]) {
      const skips = chain.filter((event) => !event.isMove);
      if (skips.length > 0 && random.chance(share)) draft.reroute(random.pick(skips));
    }
    return draft;
  }

  private weave(outlook: Outlook, draft: Draft, budget: number, mostLost: number): Schedule {
    const events = draft.chains.reduce((count, chain) => count + chain.length, 10);
    // Now and then it waits far longer, which the hardest drafts need and the others never use.
    const patience = (PATIENCE * events) / Math.sqrt(1 - this.random.uniform());
    new Weaver(draft, this.random).weave(Math.min(patience, budget), mostLost);
    this.weavingWork += draft.timelines.work;
    return this.adapt(outlook, draft.moves());
  }

  /** Leaves the schedule at a random point. Returns nothing if the result is below `floor`. */
  private vary(outlook: Outlook, { moves }: Schedule, floor: number): Schedule | undefined {
    const { projection, pilot, random } = this;
    const cut = random.chance(RESTART_CHANCE) ? 0 : random.below(moves.length);
    projection.start(outlook);
    pilot.follow(moves, 0, cut);
    if (random.chance(RETURN_CHANCE)) {
      pilot.improvise(1 + random.below(LONGEST_DETOUR));
      pilot.follow(moves, cut);
    }
    pilot.improvise();
    return projection.hope() >= floor ? projection.schedule() : undefined;
  }
}
