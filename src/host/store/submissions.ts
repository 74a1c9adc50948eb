import { InputError, plural, unknownName } from "../../core/errors.ts";
import { MEBIBYTE } from "../parcel.ts";
import { Refusal } from "../refusal.ts";
import { readable } from "../time.ts";
import { type Entrant, entrantAt } from "./entrants.ts";
import { type StagedFile, Staging } from "./staging.ts";
import type { Yard } from "./yard.ts";

export interface Submission {
  readonly serial: number;
  readonly receipt: string;
  readonly entrant: number;
  readonly receivedAt: number;
  readonly file: string;
  /** With the paper's. */
  readonly bytes: number;
  readonly sha256: string;
  readonly paperSha256: string | null;
  readonly kind: string | null;
  /** The words that the entrant agreed to. */
  readonly consent: string | null;
  readonly imported: number;
  readonly state: "received" | "accepted" | "rejected";
  readonly charged: number;
  readonly messages: string | null;
  /** A `Practice` as JSON. */
  readonly practice: string | null;
  /** What went wrong in the host at its last attempt. For the organiser alone. */
  readonly fault: string | null;
  readonly attempts: number;
  readonly retryAt: number;
}

/** What comes with a submission's files. */
export interface Declaration {
  /** When its last byte arrived. */
  readonly receivedAt: number;
  readonly kind?: string;
  readonly consents: boolean;
  /** By the organiser, whom no deadline, quota or formality binds. */
  readonly imported?: boolean;
}

/** Newest first. */
export function submissionsOf({ db }: Yard, { serial }: Entrant): Submission[] {
  const sql = "SELECT * FROM submissions WHERE entrant = ? ORDER BY receivedAt DESC, serial DESC";
  return db.all(sql, serial);
}

export function findSubmission({ db }: Yard, receipt: string): Submission | undefined {
  return db.one("SELECT * FROM submissions WHERE receipt = ?", receipt);
}

export function submissionPath(
  yard: Yard,
  { receipt, file }: Pick<Submission, "receipt" | "file">,
  name = file,
): string {
  return yard.path("submissions", receipt, name);
}

export function changeSubmission({ db }: Yard, serial: number, changes: Partial<Submission>): void {
  const columns = Object.keys(changes).map((column) => `${column} = ?`);
  db.run(`UPDATE submissions SET ${columns} WHERE serial = ?`, ...Object.values(changes), serial);
}

export function submissionsLeft({ settings }: Yard, own: readonly Submission[]): number {
  const used = own.filter(({ charged }) => charged).length;
  return Math.max(0, (settings.submissions || Infinity) - used);
}

/** Why the entrant cannot submit at that moment, whatever they send. */
export function barAt(yard: Yard, entrant: Entrant, moment: number): string | undefined {
  const deadline = yard.deadline(entrant.extension);
  if (entrant.disqualified !== null) return `you are disqualified: ${entrant.disqualified}`;
  if (yard.isPublished()) return "the contest is over.";
  if (moment > deadline) return `the deadline passed at ${readable(yard.iso(deadline))}.`;
  return undefined;
}

export function quotaBar(yard: Yard, own: readonly Submission[]): string | undefined {
  if (submissionsLeft(yard, own) > 0) return undefined;
  return `you have used your ${plural(yard.settings.submissions, "submission")}. The last valid one counts.`;
}

function kindOf({ contest }: Yard, given: string | undefined): string | null {
  const [kind, names] = [given?.trim().toLowerCase(), contest.terms?.kinds?.names ?? []];
  if (kind && !names.includes(kind)) throw unknownName("kind", kind, names);
  return kind || null;
}

function checkFormalities({ settings }: Yard, { files }: Staging, consents: boolean): void {
  if (settings.paper && !files.paper) {
    throw new InputError(`add a paper: a PDF that describes ${settings.paper}.`);
  }
  if (settings.consent && !consents) {
    throw new InputError(
      `to enter, tick the box or add --consent to agree to this: "${settings.consent}"`,
    );
  }
}

async function record(
  yard: Yard,
  sender: Entrant,
  staging: Staging,
  { receivedAt, consents, imported = false, kind: givenKind }: Declaration,
): Promise<Submission> {
  const { entry, paper } = staging.files;
  if (!entry) throw new InputError("there is no entry in this submission. Choose its file.");
  const kind = kindOf(yard, givenKind);
  if (!imported) checkFormalities(yard, staging, consents);
  const consent = (consents && yard.settings.consent) || null;
  const bytes = entry.bytes + (paper?.bytes ?? 0);
  const repeats = (last: Submission, { name, sha256 }: StagedFile) =>
    last.file === name &&
    last.sha256 === sha256 &&
    last.paperSha256 === (paper?.sha256 ?? null) &&
    last.consent === consent &&
    (kind === null || last.kind === kind);

  await staging.keep();
  return yard.db.grouped(() => {
    const entrant = entrantAt(yard, sender.serial);
    const own = submissionsOf(yard, entrant);
    const last = own.find(({ state }) => state !== "rejected");
    if (last && repeats(last, entry)) return last;
    const bar = !imported && (barAt(yard, entrant, receivedAt) ?? quotaBar(yard, own));
    if (bar) throw new Refusal(403, bar);
    const most = yard.settings["storage-limit"];
    if (!imported && own.reduce((sum, one) => sum + one.bytes, bytes) > most * MEBIBYTE) {
      throw new Refusal(413, `your uploads would pass ${most} MiB in all. Tell the organiser.`);
    }
    yard.db.run(
      `INSERT INTO submissions
         (receipt, entrant, receivedAt, file, bytes, sha256, paperSha256, kind, consent, imported)
       VALUES (?,?,?,?,?,?,?,?,?,?)`,
      ...[staging.receipt, entrant.serial, receivedAt, entry.name, bytes, entry.sha256],
      ...[paper?.sha256 ?? null, kind, consent, Number(imported)],
    );
    if (imported)
      yard.audit("import", `Imported ${entry.name} for ${entrant.name} as ${staging.receipt}.`);
    return findSubmission(yard, staging.receipt) as Submission;
  });
}

/**
 * Takes in the files that `fill` stages. The submission is safe on disk when this returns. The same
 * one twice running is one, so that sending it again after a lost answer costs nothing.
 */
export async function receive(
  yard: Yard,
  sender: Entrant,
  fill: (staging: Staging) => Promise<Declaration>,
): Promise<Submission & { readonly isNew: boolean }> {
  const staging = new Staging(yard);
  let isNew = false;
  try {
    const submission = await record(yard, sender, staging, await fill(staging));
    isNew = submission.receipt === staging.receipt;
    return { ...submission, isNew };
  } finally {
    if (!isNew) await staging.discard();
  }
}
