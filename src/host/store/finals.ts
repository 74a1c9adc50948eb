import { resolve } from "node:path";
import { Refusal } from "../refusal.ts";
import { readable } from "../time.ts";
import type { Upload } from "../work/inspect.ts";
import type { RunOrder } from "../work/runs.ts";
import { type Submission, submissionPath } from "./submissions.ts";
import type { Yard } from "./yard.ts";

/** One run of the finals. A change to what decides them makes another, and the old ones stay. */
export interface Final {
  readonly serial: number;
  /** Whether it plays every match itself, and takes none over from the run before. */
  readonly afresh: number;
  /** A `FinalPlan` as JSON, fixed when the run starts. */
  readonly plan: string | null;
  /** A `FinalOutcome` as JSON. */
  readonly outcome: string | null;
  readonly fault: string | null;
}

type Finalist = Pick<Submission, "receipt" | "file" | "kind"> & { readonly name: string };

export interface FinalPlan extends Pick<RunOrder, "options" | "trials" | "instances" | "dropped"> {
  readonly finalists: readonly Finalist[];
}

export function uploadOf(yard: Yard, submission: Omit<Finalist, "name">): Upload {
  return { path: submissionPath(yard, submission), kind: submission.kind };
}

/** What the finals would be if they started now. */
export function currentPlan(yard: Yard): FinalPlan {
  const { options, "final-trials": trials, "final-instances": instances } = yard.settings;
  const finalists = yard.db.all<Finalist>(
    `SELECT name, receipt, file, kind FROM counting JOIN entrants ON entrants.serial = entrant
     WHERE disqualified IS NULL ORDER BY entrant`,
  );
  return { options, trials, instances, dropped: yard.fact("dropped") ?? [], finalists };
}

export function finalFolder(yard: Yard, serial: number): string {
  return yard.path("finals", String(serial));
}

export function orderOf(yard: Yard, final: Final, { finalists, ...plan }: FinalPlan): RunOrder {
  const before = lastFinished(yard);
  const sql = "SELECT 1 FROM finals WHERE afresh AND serial > ?";
  const mayReuse = before && !yard.db.one(sql, before.serial);
  return {
    ...plan,
    contest: yard.address,
    seed: yard.fact("seed") as string,
    instances: plan.instances && resolve(yard.folder, plan.instances),
    entries: finalists.map((one) => ({ name: one.name, ...uploadOf(yard, one) })),
    out: finalFolder(yard, final.serial),
    reuse: mayReuse ? finalFolder(yard, before.serial) : undefined,
  };
}

export function lastFinal({ db }: Yard): Final | undefined {
  return db.one("SELECT * FROM finals ORDER BY serial DESC LIMIT 1");
}

export function lastFinished({ db }: Yard): Final | undefined {
  return db.one("SELECT * FROM finals WHERE outcome IS NOT NULL ORDER BY serial DESC LIMIT 1");
}

export function hasUnchecked({ db }: Yard): boolean {
  return db.one("SELECT 1 FROM submissions WHERE state = 'received' LIMIT 1") !== undefined;
}

/** Whether a submission, an instance or a setting has changed since the run started. */
export function isOutdated(yard: Yard, { plan }: Final): boolean {
  return plan !== null && (hasUnchecked(yard) || plan !== JSON.stringify(currentPlan(yard)));
}

/** The last moment at which anybody may submit. */
function closingTime(yard: Yard): number {
  const sql = "SELECT max(extension) AS last FROM entrants WHERE disqualified IS NULL";
  return yard.deadline(yard.db.one<{ last: number | null }>(sql)?.last);
}

export function isClosed(yard: Yard): boolean {
  return yard.isPublished() || Date.now() > closingTime(yard);
}

export function needClosed(yard: Yard): void {
  if (isClosed(yard)) return;
  const time = closingTime(yard);
  const until = time < Infinity ? ` until ${readable(yard.iso(time))}` : "";
  throw new Refusal(409, `entry is still open${until}. Wait, or close it.`);
}

export function queueFinal(yard: Yard, afresh: boolean): void {
  yard.db.run("INSERT INTO finals (afresh) VALUES (?)", Number(afresh));
}
