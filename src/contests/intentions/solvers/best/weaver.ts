import type { Random } from "../../../../core/random.ts";
import { type Draft, NUDGE } from "./draft.ts";
import type { Event } from "./script.ts";
import type { Access } from "./timelines.ts";

/** How far past either end of a timeline an event may be put. */
const MARGIN = 20;
const MOST_PUSHED = 20;
/** A shift that breaks one more read is kept about once in 150 times. */
const TEMPERATURE = 0.2;
/** That a write which would supply a read is passed over for the next one. */
const FARTHER_CHANCE = 0.4;
/** What a broken read gains in weight each time it is picked. */
const STRESS = 0.1;
/** From this weight on, shifting alone is unlikely to mend a read. */
const STUBBORN_WEIGHT = 4;
const REROUTE_CHANCE = 0.05;
/** The share of the patience that is granted anew after a goal is given up. */
const FURTHER_PATIENCE = 0.3;

/**
 * Repairs a draft by local search on its broken reads. A read that stays broken weighs more and
 * more, then has its intention rerouted, and in the end has it cut short.
 */
export class Weaver {
  private readonly draft: Draft;
  private readonly random: Random;
  private readonly pushed: Event[] = [];
  private readonly pushedFrom: number[] = [];

  constructor(draft: Draft, random: Random) {
    this.draft = draft;
    this.random = random;
  }

  /** Stops when no read is broken, or rather than give up more than `mostLost` goals. */
  weave(patience: number, mostLost: number): void {
    const { draft, random } = this;
    const { timelines } = draft;
    const reroutes = draft.chains.map(() => 0);
    let deadline = timelines.work + patience;
    let lost = 0;
    while (timelines.work < deadline + patience) {
      const read = timelines.pickBroken(random);
      if (!read?.event) return;
      const { event } = read;
      const { intention } = event;
      timelines.stress(read, STRESS);
      if (read.weight < STUBBORN_WEIGHT || !random.chance(REROUTE_CHANCE)) {
        this.mend(read, event);
      } else if (!draft.finishes[intention]) {
        draft.truncate(event);
      } else if (
        timelines.work < deadline ||
        reroutes.some((count) => count > 2 * reroutes[intention])
      ) {
        reroutes[intention]++;
        draft.reroute(event);
      } else {
        if (++lost > mostLost) return;
        draft.truncate(event);
        reroutes[intention] = 0;
        deadline = timelines.work + patience * FURTHER_PATIENCE;
      }
    }
  }

  /** Moves the reader, a supplier of its literal, or the write that spoils it. */
  private mend(read: Access<Event>, reader: Event): void {
    const { random } = this;
    const isBack = random.chance(0.5);
    let spoiler = read;
    while (!spoiler.isWrite) spoiler = spoiler.earlier;
    let supplier = read;
    do {
      supplier = isBack ? supplier.earlier : supplier.later;
    } while (
      supplier.event &&
      (!supplier.isWrite || supplier.literal !== read.literal || random.chance(FARTHER_CHANCE))
    );
    const supplies = supplier.literal === read.literal;
    const mover = random.below(3);
    if (mover === 0 && supplies) {
      let last = supplier;
      while (isBack && !last.later.isWrite) last = last.later;
      this.shift(
        reader,
        isBack ? this.beside(last.later, "earlier") : this.beside(supplier, "later"),
      );
    } else if (mover === 1 && supplier.event && supplier.event !== reader) {
      const isEarly = spoiler.event && random.chance(0.5);
      this.shift(
        supplier.event,
        isEarly ? this.beside(spoiler, "later") : this.beside(read, "earlier"),
      );
    } else if (mover === 2 && spoiler.event && !isBack) {
      let last = read;
      while (!last.later.isWrite && last.later.literal === read.literal) last = last.later;
      this.shift(spoiler.event, this.beside(last, "later"));
    } else if (mover === 2 && spoiler.event && supplier.event) {
      this.shift(spoiler.event, this.beside(supplier, "earlier"));
    }
  }

  /** A time in the gap on one side of an access. */
  private beside(access: Access<Event>, side: "earlier" | "later"): number {
    const neighbour = side === "earlier" ? access.earlier : access.later;
    const gap = Math.max(-MARGIN, Math.min(MARGIN, neighbour.time - access.time));
    return access.time + gap * this.random.between(0.05, 0.95);
  }

  /** Moves an event, pushing the rest of its chain ahead of it, and undoes that if it does harm. */
  private shift(first: Event, target: number): void {
    const { pushed, pushedFrom, random } = this;
    const { timelines, release } = this.draft;
    if (!Number.isFinite(target)) return;
    const isForward = target > first.time;
    const gap = (isForward ? NUDGE : -NUDGE) * random.between(0.5, 1.5);
    let count = 0;
    for (
      let event: Event | undefined = first;
      event;
      event = isForward ? event.next : event.previous
    ) {
      const time = target + count * gap;
      if (isForward ? event.time > time : event.time < time) break;
      if (count === MOST_PUSHED || time < release[event.intention]) return;
      pushed[count] = event;
      pushedFrom[count++] = event.time;
    }
    const before = timelines.cost;
    for (let i = 0; i < count; i++) this.place(pushed[i], target + i * gap);
    if (timelines.cost - before > -TEMPERATURE * Math.log(random.uniform())) {
      for (let i = 0; i < count; i++) this.place(pushed[i], pushedFrom[i]);
    }
  }

  private place(event: Event, time: number): void {
    event.time = time;
    for (const access of event.accesses) this.draft.timelines.move(access, time);
  }
}
