import type { Notify } from "../core/contest.ts";
import { forOrganiser, retryTime } from "./faults.ts";
import {
  currentPlan,
  type Final,
  hasUnchecked,
  isClosed,
  lastFinal,
  orderOf,
} from "./store/finals.ts";
import type { Yard } from "./store/yard.ts";
import type { FinalOutcome } from "./work/judging.ts";
import { Meter } from "./work/meter.ts";
import type { RunOrder } from "./work/runs.ts";

type Play = (order: RunOrder) => Promise<FinalOutcome>;

/** Plays the newest run of the finals, and gives up an older one for it. */
export class FinalsRunner {
  /** Only while a run is under way. */
  meter: Meter | undefined;
  private readonly yard: Yard;
  private readonly play: Play;
  private readonly notify: Notify;
  private current = { serial: 0, attempts: 0, retryAt: 0 };

  constructor(yard: Yard, play: Play, notify: Notify) {
    this.yard = yard;
    this.play = play;
    this.notify = notify;
  }

  async advance(): Promise<void> {
    const final = lastFinal(this.yard);
    if (!final || final.outcome) return;
    if (final.serial !== this.current.serial) {
      this.meter?.cancel();
      this.current = { serial: final.serial, attempts: 0, retryAt: 0 };
    }
    if (this.meter || Date.now() < this.current.retryAt) return;
    // A submission that arrived in time plays, however long its check takes.
    if (!final.plan && (hasUnchecked(this.yard) || !isClosed(this.yard))) return;
    this.meter = new Meter();
    await this.run(final, this.meter).finally(() => {
      this.meter = undefined;
    });
  }

  private async run(final: Final, meter: Meter): Promise<void> {
    const { yard, current } = this;
    const record = (column: keyof Final, value: string | null) =>
      yard.db.run(`UPDATE finals SET ${column} = ? WHERE serial = ?`, value, final.serial);
    try {
      const plan = final.plan ?? JSON.stringify(currentPlan(yard));
      record("plan", plan);
      record("fault", null);
      const outcome = await this.play({
        ...orderOf(yard, final, JSON.parse(plan)),
        meter: meter.buffer,
      });
      yard.db.transaction(() => {
        record("outcome", JSON.stringify(outcome));
        yard.audit("judged", `Finished run ${final.serial} of the finals.`);
      });
      this.notify("The finals are judged. Nothing of this run is visible until you publish.");
    } catch (error) {
      if (meter.isCancelled) return;
      current.retryAt = retryTime(current.attempts++);
      record("fault", forOrganiser((error as Error).message));
      throw error;
    }
  }
}
