// All that the organiser can do to a contest. The portal, the API, the CLI and the library share it.
import { z } from "zod";
import { InputError, plural, quote } from "../../core/errors.ts";
import { conform } from "../../files/json.ts";
import { Refusal } from "../refusal.ts";
import { changeEntrant, needEntrant, renewToken } from "../store/entrants.ts";
import {
  currentPlan,
  hasUnchecked,
  isClosed,
  isOutdated,
  lastFinal,
  needClosed,
  queueFinal,
} from "../store/finals.ts";
import { changeSubmission, findSubmission } from "../store/submissions.ts";
import type { Yard } from "../store/yard.ts";
import { parseMoment, readable } from "../time.ts";
import { dropInstance, restoreInstance } from "./dropping.ts";
import { publish } from "./publication.ts";
import { enrol, type IssuedToken } from "./roster.ts";

const word = z.string("must be given").trim().min(1, "must be given").max(1000);
const MARK = "must be a number from 0 to 100";
const mark = z.union([z.number(), word.transform((text) => Number(text.replace(",", ".")))], MARK);
const action = <Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  z.strictObject({ action: z.literal(name), ...shape });

const schema = z.discriminatedUnion("action", [
  action("roster", { csv: z.string(), file: word.optional() }),
  action("token", { entrant: word.optional() }),
  action("extend", { until: word, entrant: word.optional() }),
  action("close", {}),
  action("disqualify", { entrant: word, reason: word }),
  action("reinstate", { entrant: word }),
  action("reject", { receipt: word, reason: word }),
  action("mark", { entrant: word, mark: mark.pipe(z.number(MARK).min(0, MARK).max(100, MARK)) }),
  action("finals", {}),
  action("drop", { instance: word, reason: word }),
  action("restore", { instance: word }),
  action("rejudge", { practice: z.boolean().optional() }),
  action("publish", {}),
]);

export type Action = z.input<typeof schema>;

export interface Done {
  /** What the audit log now says. */
  readonly message: string;
  /** Shown this once: only their hashes are kept. */
  readonly tokens?: readonly IssuedToken[];
}

export function needUnpublished(yard: Yard): void {
  if (yard.isPublished()) throw new Refusal(409, "the seed is public, so nothing more can enter.");
}

function extend(yard: Yard, until: string, name?: string): string {
  needUnpublished(yard);
  const moment = parseMoment(until, yard.settings["time-zone"]);
  const entrant = name === undefined ? undefined : needEntrant(yard, name);
  const [shown, deadline] = [readable(yard.iso(moment)), yard.deadline()];
  if (moment < Date.now()) throw new InputError(`${shown} has passed.`);
  if (!entrant) yard.setFact("deadline", moment);
  else if (moment > deadline || deadline === Infinity)
    changeEntrant(yard, entrant, "extension", moment);
  else throw new InputError(`everybody has until ${readable(yard.iso(deadline))} already.`);
  return `Set the deadline of ${entrant?.name ?? "everybody"} to ${shown}.`;
}

function close(yard: Yard): string {
  // A submission in the very millisecond of a deadline is in time, and this one must not be.
  yard.setFact("deadline", Math.min(yard.deadline(), Date.now() - 1));
  yard.db.run("UPDATE entrants SET extension = NULL WHERE extension >= ?", Date.now());
  return "Closed entry for everybody.";
}

function startFinals(yard: Yard, afresh: boolean): string {
  needClosed(yard);
  if (currentPlan(yard).finalists.length === 0 && !hasUnchecked(yard)) {
    throw new Refusal(409, "nobody has a valid submission.");
  }
  const last = lastFinal(yard);
  if (last && !afresh && !isOutdated(yard, last)) {
    throw new Refusal(
      409,
      "nothing has changed since the finals began. Re-judge to play them anew.",
    );
  }
  queueFinal(yard, afresh);
  return afresh ? "Queued the finals, to be played anew." : "Queued the finals.";
}

/** After a ruling, finals that have begun are brought up to date without being asked. */
function ruling(yard: Yard, message: string): string {
  const last = lastFinal(yard);
  if (!last || !isClosed(yard) || !isOutdated(yard, last)) return message;
  queueFinal(yard, false);
  return `${message} The finals are queued again${yard.isPublished() ? "; then publish again" : ""}.`;
}

function reject(yard: Yard, receipt: string, reason: string): string {
  const submission = findSubmission(yard, receipt);
  if (!submission) throw new InputError(`no submission has the receipt ${quote(receipt)}.`);
  const messages = `Rejected by the organiser: ${reason}`;
  changeSubmission(yard, submission.serial, {
    state: "rejected",
    charged: 0,
    fault: null,
    messages,
  });
  return `Rejected submission ${receipt} (${reason}).`;
}

function perform(yard: Yard, given: z.output<typeof schema>): string | Done {
  switch (given.action) {
    case "roster": {
      const text = given.csv.replace(/\r\n?/g, "\n");
      const tokens = enrol(yard, { path: given.file ?? "roster", text });
      return { message: `Added ${plural(tokens.length, "entrant")} from a roster.`, tokens };
    }
    case "token": {
      const entrant = given.entrant === undefined ? undefined : needEntrant(yard, given.entrant);
      const name = entrant?.name ?? "the organiser";
      const tokens = [{ name, token: renewToken(yard, entrant) }];
      return { message: `Replaced the token of ${name}.`, tokens };
    }
    case "extend":
      return extend(yard, given.until, given.entrant);
    case "close":
      return close(yard);
    case "disqualify":
    case "reinstate": {
      const entrant = needEntrant(yard, given.entrant);
      const reason = "reason" in given ? given.reason : null;
      changeEntrant(yard, entrant, "disqualified", reason);
      const what = reason
        ? `Disqualified ${entrant.name} (${reason})`
        : `Reinstated ${entrant.name}`;
      return ruling(yard, `${what}.`);
    }
    case "reject":
      return ruling(yard, reject(yard, given.receipt, given.reason));
    case "mark": {
      if (!yard.settings.mark)
        throw new InputError("this contest has no mark. Set one to give it.");
      const entrant = needEntrant(yard, given.entrant);
      changeEntrant(yard, entrant, "mark", given.mark);
      return `Gave ${entrant.name} ${given.mark} for ${yard.settings.mark}.`;
    }
    case "finals":
      return startFinals(yard, false);
    case "drop":
      dropInstance(yard, given.instance);
      return ruling(yard, `Dropped ${given.instance} (${given.reason}).`);
    case "restore":
      restoreInstance(yard, given.instance);
      return ruling(yard, `Restored ${given.instance}.`);
    case "rejudge":
      if (!given.practice) return startFinals(yard, true);
      yard.practiseAgain();
      return "Queued every submission's practice again.";
    case "publish":
      return `Published run ${publish(yard)} of the finals, with its seed.`;
  }
}

/** An action and its line in the audit log are one transaction: neither exists without the other. */
export function act(yard: Yard, given: unknown): Done {
  const checked = conform(given, schema);
  return yard.db.transaction(() => {
    const outcome = perform(yard, checked);
    const done = typeof outcome === "string" ? { message: outcome } : outcome;
    yard.audit(checked.action, done.message);
    return done;
  });
}
