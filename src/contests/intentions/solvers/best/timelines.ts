import type { Random } from "../../../../core/random.ts";
import { type Literal, NONE } from "../../forest.ts";

/** An event's writes come this long after its reads. */
const WRITE_DELAY = 1e-9;

/** One read or write of a literal by an event. */
export class Access<Event> {
  readonly literal: Literal;
  readonly isWrite: boolean;
  /** `undefined` at the two ends of a timeline. */
  readonly event: Event | undefined;
  time = Number.NaN;
  earlier: Access<Event> = this;
  later: Access<Event> = this;
  /** The literal that holds just after this. A read is broken if that is not its own. */
  holding: Literal;
  /** What a read costs while it is broken. */
  weight = 1;
  isSuspect = false;

  constructor(literal: Literal, isWrite: boolean, event?: Event) {
    this.literal = this.holding = literal;
    this.isWrite = isWrite;
    this.event = event;
  }
}

/**
 * Every read and write of a draft schedule, in one linked list a variable, sorted by time. A write
 * takes effect whether or not its event's reads hold, so moving an event has only local effects.
 */
export class Timelines<Event> {
  /** The total weight of the broken reads. */
  cost = 0;
  work = 0;
  /** Each timeline's last access. Both ends are writes, and the first gives the present value. */
  private readonly ends: Access<Event>[] = [];
  /** Includes every broken read. Those since mended are dropped when they are met. */
  private readonly suspects: Access<Event>[] = [];
  private readonly present: (variable: number) => Literal;

  constructor(present: (variable: number) => Literal) {
    this.present = present;
  }

  /** Quickest in order of time. */
  add(access: Access<Event>, time: number): void {
    const variable = access.literal >> 1;
    this.ends[variable] ??= this.emptyTimeline(variable);
    this.link(access, this.ends[variable].earlier, time);
  }

  move(access: Access<Event>, time: number): void {
    const own = access.isWrite ? time + WRITE_DELAY : time;
    if (access.earlier.time < own && own < access.later.time) {
      access.time = own;
    } else {
      this.remove(access);
      this.link(access, access.earlier, time);
    }
  }

  remove(access: Access<Event>): void {
    const { earlier, later } = access;
    earlier.later = later;
    later.earlier = earlier;
    if (access.isWrite) this.spread(later, earlier.holding);
    else if (access.holding !== access.literal) this.cost -= access.weight;
    access.holding = access.literal;
  }

  pickBroken(random: Random): Access<Event> | undefined {
    const { suspects } = this;
    while (suspects.length > 0) {
      const index = random.below(suspects.length);
      const read = suspects[index];
      if (read.holding !== read.literal) return read;
      read.isSuspect = false;
      suspects[index] = suspects[suspects.length - 1];
      suspects.pop();
    }
    return undefined;
  }

  /** Makes a broken read cost more, which in time forces the search off a local minimum. */
  stress(read: Access<Event>, amount: number): void {
    this.work += 2;
    read.weight += amount;
    this.cost += amount;
  }

  private emptyTimeline(variable: number): Access<Event> {
    const first = new Access<Event>(this.present(variable), true);
    const last = new Access<Event>(NONE, true);
    first.time = Number.NEGATIVE_INFINITY;
    last.time = Number.POSITIVE_INFINITY;
    first.later = last;
    last.earlier = first;
    return last;
  }

  private link(access: Access<Event>, near: Access<Event>, eventTime: number): void {
    const time = access.isWrite ? eventTime + WRITE_DELAY : eventTime;
    let earlier = near;
    let walked = 0;
    for (; earlier.time > time; walked++) earlier = earlier.earlier;
    for (; earlier.later.time <= time; walked++) earlier = earlier.later;
    this.work += 1 + (walked >> 3);
    const { later } = earlier;
    access.time = time;
    access.earlier = earlier;
    access.later = later;
    earlier.later = later.earlier = access;
    if (access.isWrite) {
      this.spread(later, access.literal);
    } else {
      access.holding = earlier.holding;
      if (access.holding !== access.literal) this.noteBroken(access);
    }
  }

  /** Shows `value` to the reads from `first` up to the next write. */
  private spread(first: Access<Event>, value: Literal): void {
    if (first.holding === value) return;
    for (let read = first; !read.isWrite; read = read.later) {
      read.holding = value;
      if (read.literal === value) this.cost -= read.weight;
      else this.noteBroken(read);
    }
  }

  private noteBroken(read: Access<Event>): void {
    this.cost += read.weight;
    if (read.isSuspect) return;
    read.isSuspect = true;
    this.suspects.push(read);
  }
}
