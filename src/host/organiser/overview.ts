import { type Cell, toCsv } from "../../files/csv.ts";
import type { Results } from "../api-types.ts";
import { deadlineText } from "../reports.ts";
import { allEntrants } from "../store/entrants.ts";
import { hasUnchecked, isClosed, isOutdated, lastFinal, lastFinished } from "../store/finals.ts";
import { practiceOf } from "../store/practice.ts";
import type { Submission } from "../store/submissions.ts";
import type { Yard } from "../store/yard.ts";
import { resultsOfFinal } from "./publication.ts";

export interface EntrantSummary {
  readonly serial: number;
  readonly name: string;
  readonly id: string | null;
  readonly email: string | null;
  readonly extension: string | null;
  readonly disqualified: string | null;
  readonly mark: number | null;
  /** Those that were not rejected. */
  readonly submissions: number;
  /** Their last valid submission. */
  readonly counting?: Pick<Submission, "receipt" | "sha256" | "kind"> & {
    readonly receivedAt: string;
    readonly practice?: number;
  };
}

export interface Overview {
  readonly deadline: string | null;
  /** Whether every extension has passed too. */
  readonly isClosed: boolean;
  /** Submissions that await their check or their practice. */
  readonly waiting: number;
  readonly delayed: readonly { receipt: string; entrant: string; fault: string }[];
  readonly finals: "none" | "waiting" | "judging" | "outdated" | "judged" | "published";
  /** Why the finals are not getting on. They are tried again. */
  readonly fault: string | null;
  /** Of the last finished run, published or not. The seed is left out until it is. */
  readonly results?: Omit<Results, "seed">;
  readonly entrants: readonly EntrantSummary[];
}

export interface AuditEntry {
  readonly at: string;
  readonly action: string;
  readonly detail: string;
}

function entrantSummaries(yard: Yard): EntrantSummary[] {
  const { db } = yard;
  const counting = new Map(
    db.all<Submission>("SELECT * FROM counting").map((one) => [one.entrant, one]),
  );
  const sql = "SELECT entrant, count(*) AS n FROM submissions WHERE state != 'rejected' GROUP BY 1";
  const counts = new Map(
    db.all<{ entrant: number; n: number }>(sql).map(({ entrant, n }) => [entrant, n]),
  );
  return allEntrants(yard).map(({ serial, name, id, email, extension, disqualified, mark }) => {
    const last = counting.get(serial);
    return {
      ...{ serial, name, id, email, disqualified, mark },
      extension: extension === null ? null : yard.iso(extension),
      submissions: counts.get(serial) ?? 0,
      counting: last && {
        receipt: last.receipt,
        sha256: last.sha256,
        kind: last.kind,
        receivedAt: yard.iso(last.receivedAt),
        practice: practiceOf(last)?.score,
      },
    };
  });
}

function finalsState(yard: Yard): Overview["finals"] {
  const final = lastFinal(yard);
  if (!final) return "none";
  if (!final.outcome) return final.plan && !hasUnchecked(yard) ? "judging" : "waiting";
  if (isOutdated(yard, final)) return "outdated";
  return yard.fact("published") === final.serial ? "published" : "judged";
}

function lastResults(yard: Yard): Overview["results"] {
  const finished = lastFinished(yard);
  if (!finished) return undefined;
  const { seed: _, ...results } = resultsOfFinal(yard, finished);
  return results;
}

export function overview(yard: Yard): Overview {
  const sql =
    "SELECT count(*) AS n FROM submissions WHERE state != 'rejected' AND practice IS NULL";
  return {
    deadline: deadlineText(yard),
    isClosed: isClosed(yard),
    waiting: yard.db.one<{ n: number }>(sql)?.n ?? 0,
    delayed: yard.db.all(
      `SELECT receipt, name AS entrant, fault FROM submissions
       JOIN entrants ON entrants.serial = entrant WHERE fault IS NOT NULL`,
    ),
    finals: finalsState(yard),
    fault: lastFinal(yard)?.fault ?? null,
    results: lastResults(yard),
    entrants: entrantSummaries(yard),
  };
}

/** Oldest first. With `most`, only that many of the newest. */
export function auditLog(yard: Yard, most = -1): AuditEntry[] {
  const sql = "SELECT at AS ms, action, detail FROM audit ORDER BY serial DESC LIMIT ?";
  return yard.db
    .all<AuditEntry & { ms: number }>(sql, most)
    .map(({ ms, action, detail }) => ({ at: yard.iso(ms), action, detail }))
    .reverse();
}

/** A row for everybody, also those who sent nothing. The byte order mark tells Excel it is UTF-8. */
export function gradebook(yard: Yard): string {
  const { entrants, results, finals } = overview(yard);
  const [all, ...others] = (results?.divisions ?? []).map(({ name, standings }) => ({
    name,
    of: new Map(standings.map((standing) => [standing.entrant, standing])),
  }));
  const isCurrent = finals === "judged" || finals === "published";
  const header = [
    ..."id name email status submissions receipt received sha256 kind practice".split(" "),
    ..."score low high faults seconds mark rank".split(" "),
    ...others.map(({ name }) => `rank ${name}`),
  ];
  const rows = entrants.map(({ id, name, email, counting, ...rest }): Cell[] => {
    const own = rest.disqualified === null ? all?.of.get(name) : undefined;
    let status = counting ? "entered" : "no entry";
    if (own) status = isCurrent ? "judged" : "to be judged again";
    if (rest.disqualified !== null) status = `disqualified: ${rest.disqualified}`;
    return [
      ...[id, name, email, status, rest.submissions, counting?.receipt, counting?.receivedAt],
      ...[counting?.sha256, counting?.kind, counting?.practice, own?.score],
      ...[own?.interval?.[0], own?.interval?.[1], own?.faults, own?.seconds, rest.mark, own?.rank],
      ...others.map(({ of }) => own && of.get(name)?.rank),
    ];
  });
  return `\uFEFF${toCsv([header, ...rows])}`;
}
