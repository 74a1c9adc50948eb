// What entrants and the public are told. Each field is named here, so that nothing else gets out.
import { rank } from "../core/ranking.ts";
import type { ContestInfo, EntrantStatus, Practice, Receipt, Standing } from "./api-types.ts";
import { acceptedSorts, mostBytes } from "./settings.ts";
import type { Entrant } from "./store/entrants.ts";
import { PRACTICE_SEED, practiceOf } from "./store/practice.ts";
import {
  barAt,
  quotaBar,
  type Submission,
  submissionsLeft,
  submissionsOf,
} from "./store/submissions.ts";
import type { Yard } from "./store/yard.ts";

export function deadlineText(yard: Yard, extension: number | null = null): string | null {
  const deadline = yard.deadline(extension);
  return deadline < Infinity ? yard.iso(deadline) : null;
}

export function contestInfo(yard: Yard): ContestInfo {
  const { settings, contest } = yard;
  const isOpen = Date.now() <= yard.deadline();
  return {
    version: 1,
    contest: contest.id,
    title: settings.title,
    notice: settings.notice,
    phase: yard.isPublished() ? "published" : isOpen ? "open" : "closed",
    deadline: deadlineText(yard),
    timeZone: settings["time-zone"],
    registration: settings.registration,
    seedHash: yard.seedHash,
    options: settings.options,
    practice: { seed: PRACTICE_SEED, trials: settings["practice-trials"] },
    submissions: settings.submissions || null,
    accept: acceptedSorts(settings),
    kinds: contest.terms?.kinds?.names ?? [],
    paper: settings.paper,
    mark: settings.mark,
    consent: settings.consent,
    mostBytes: mostBytes(settings),
  };
}

function publicPractice(submission: Submission): Practice | null {
  const stored = practiceOf(submission);
  if (!stored) return null;
  const { folder: _, ...practice } = stored;
  return practice;
}

export function receiptOf(yard: Yard, submission: Submission): Receipt {
  const { receipt, file, sha256, paperSha256, kind, state, messages } = submission;
  return {
    receipt,
    receivedAt: yard.iso(submission.receivedAt),
    file,
    sha256,
    paperSha256,
    kind,
    state,
    messages,
    charged: submission.charged === 1,
    delayed: submission.fault !== null,
    practice: publicPractice(submission),
  };
}

export function entrantStatus(yard: Yard, entrant: Entrant): EntrantStatus {
  const own = submissionsOf(yard, entrant);
  const left = submissionsLeft(yard, own);
  return {
    name: entrant.name,
    deadline: deadlineText(yard, entrant.extension),
    barred: barAt(yard, entrant, Date.now()) ?? quotaBar(yard, own) ?? null,
    submissionsLeft: left < Infinity ? left : null,
    shares: entrant.shares === 1,
    counting: own.find(({ state }) => state === "accepted")?.receipt ?? null,
    submissions: own.map((submission) => receiptOf(yard, submission)),
  };
}

/** The practice scores of the submissions that count. */
export function practiceBoard(yard: Yard): Standing[] {
  const rows = yard.db.all<{ name: string; practice: string }>(
    `SELECT name, practice FROM counting JOIN entrants ON entrants.serial = entrant
     WHERE practice IS NOT NULL AND disqualified IS NULL`,
  );
  const standings = rows.map((row) => {
    const { score, interval, seconds, instances } = practiceOf(row) as Practice;
    const verdicts = instances.map(({ verdict }) => verdict);
    return { entry: row.name, score, interval, seconds, verdicts, metrics: {} };
  });
  return rank(standings).map(({ rank, entry, score, interval, seconds, verdicts }) => {
    const faults = verdicts.filter((verdict) => verdict !== "ok").length;
    return { rank, entrant: entry, score, interval, faults, seconds };
  });
}
