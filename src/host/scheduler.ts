// Finds work in the database and sees it done. It remembers nothing that a kill could lose.
import type { Notify } from "../core/contest.ts";
import { forOrganiser, retryTime } from "./faults.ts";
import { FinalsRunner } from "./finals-runner.ts";
import { acceptedSorts } from "./settings.ts";
import { uploadOf } from "./store/finals.ts";
import { practiceFolder, practiceOrder } from "./store/practice.ts";
import { changeSubmission, findSubmission, type Submission } from "./store/submissions.ts";
import type { Yard } from "./store/yard.ts";
import type { Finding } from "./work/inspect.ts";
import type { Workforce } from "./work/judging.ts";
import type { Meter } from "./work/meter.ts";
import { hireClerks, hireJudge } from "./work/staff.ts";

/** How soon the host notices what the organiser's commands have written. */
const POLL_MILLISECONDS = 500;
const INSPECTORS = 2;
const INSPECTION_MILLISECONDS = 120_000;
const LONGEST_MESSAGES = 16_000;

const STAGES = {
  check: "state = 'received'",
  practice: "state = 'accepted' AND practice IS NULL",
};
type Stage = keyof typeof STAGES;

export class Scheduler {
  private readonly yard: Yard;
  private readonly workforce: Workforce;
  private readonly notify: Notify;
  private readonly inspectors = hireClerks(INSPECTORS);
  private readonly judge = hireJudge();
  /** Whose submission each stage has in hand. One each, so that nobody can crowd out the rest. */
  private readonly serving = { check: new Set<number>(), practice: new Set<number>() };
  private readonly room = { check: 0, practice: 0 };
  private readonly finals: FinalsRunner;
  private timer?: NodeJS.Timeout;
  private isAwake = false;
  private isStopped = false;

  constructor(yard: Yard, workforce: Workforce, notify: Notify) {
    this.yard = yard;
    this.workforce = workforce;
    this.notify = notify;
    this.finals = new FinalsRunner(
      yard,
      (order) => this.judge.run("judgeFinals", { ...order, workforce }),
      notify,
    );
  }

  async start(): Promise<void> {
    this.yard.db.run("UPDATE submissions SET retryAt = 0 WHERE retryAt > 0");
    await this.poll();
    this.timer = setInterval(() => this.attend(() => this.poll()), POLL_MILLISECONDS);
  }

  /** Looks for work, once for any number of calls in this turn of the event loop. */
  wake(): void {
    if (this.isAwake) return;
    this.isAwake = true;
    setImmediate(() => {
      this.isAwake = false;
      this.attend(async () => {
        this.fill("check");
        this.attend(() => this.finals.advance());
        if (!this.finals.meter) this.fill("practice");
      });
    });
  }

  get finalProgress(): Meter["progress"] | undefined {
    return this.finals.meter?.progress;
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    clearInterval(this.timer);
    this.finals.meter?.cancel();
    await this.judge.run("stop", undefined).catch(() => {});
    await Promise.all([this.judge.close(), this.inspectors.close()]);
  }

  private async poll(): Promise<void> {
    const slots = await this.judge.run("slots", { workforce: this.workforce });
    this.room.check = slots + INSPECTORS;
    this.room.practice = 1 + Math.ceil(slots / this.yard.settings["practice-trials"]);
    this.wake();
  }

  /** If even a fault cannot be recorded, as on a full disk, the work is simply found again. */
  private async attend(work: () => Promise<void>): Promise<boolean> {
    try {
      if (!this.isStopped) await work();
      return true;
    } catch (error) {
      if (!this.isStopped) this.notify(`Judging is held up: ${(error as Error).message}`);
      return false;
    }
  }

  private fill(stage: Stage): void {
    const serving = this.serving[stage];
    while (serving.size < this.room[stage]) {
      const next = this.yard.db.one<Submission>(
        `SELECT * FROM submissions WHERE ${STAGES[stage]} AND retryAt <= ?
           AND entrant NOT IN (SELECT value FROM json_each(?)) ORDER BY serial LIMIT 1`,
        Date.now(),
        JSON.stringify([...serving]),
      );
      if (!next) return;
      serving.add(next.entrant);
      this.attend(() => this.advance(stage, next)).then((isRecorded) => {
        serving.delete(next.entrant);
        if (isRecorded) this.wake();
      });
    }
  }

  /** Whatever is thrown here is the host's fault: the submission waits, and is free of charge. */
  private async advance(stage: Stage, submission: Submission): Promise<void> {
    const { serial, receipt, attempts, state } = submission;
    let changes: Partial<Submission>;
    try {
      changes = { ...(await this[stage](submission)), fault: null, attempts: 0 };
    } catch (error) {
      if (this.isStopped) return;
      const fault = forOrganiser((error as Error).message);
      if (fault !== submission.fault) this.notify(`Submission ${receipt} is delayed: ${fault}`);
      changes = { fault, charged: 0, attempts: attempts + 1, retryAt: retryTime(attempts) };
    }
    await this.yard.db.grouped(() => {
      // The organiser may have set it aside meanwhile.
      const isCurrent = findSubmission(this.yard, receipt)?.state === state;
      if (isCurrent) changeSubmission(this.yard, serial, changes);
    });
  }

  private async check(submission: Submission): Promise<Partial<Submission>> {
    const { yard, workforce } = this;
    const inspection = {
      ...uploadOf(yard, submission),
      contest: yard.address,
      accept: acceptedSorts(yard.settings),
      mostMebibytes: yard.settings["entry-limit"],
      needsKind: !submission.imported,
    };
    const patience = AbortSignal.timeout(INSPECTION_MILLISECONDS);
    const read = await this.inspectors.run("inspect", inspection, patience);
    const findings: Finding[] = [read];
    if (read.needsBuild) {
      findings.push(
        await this.judge.run("build", { ...practiceOrder(yard, submission), workforce }),
      );
    }
    const text = findings.flatMap((finding) => finding.messages).join("\n");
    const messages = text.trim().slice(0, LONGEST_MESSAGES) || null;
    return findings.every(({ isValid }) => isValid)
      ? { state: "accepted", messages, kind: read.kind ?? null }
      : { state: "rejected", messages, charged: 0 };
  }

  private async practice(submission: Submission): Promise<Partial<Submission>> {
    const { yard, workforce } = this;
    const folder = practiceFolder(yard, submission);
    const played = await this.judge.run("practise", {
      ...practiceOrder(yard, submission),
      workforce,
    });
    const isCurrent = folder === practiceFolder(yard, submission);
    return isCurrent ? { practice: JSON.stringify({ ...played, folder }) } : {};
  }
}
