import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import busboy from "busboy";
import { InputError, quote } from "../../core/errors.ts";
import { flag, parseOption } from "../../core/options.ts";
import { MEBIBYTE } from "../parcel.ts";
import { Refusal } from "../refusal.ts";
import { mostBytes } from "../settings.ts";
import { changeEntrant } from "../store/entrants.ts";
import type { Staging } from "../store/staging.ts";
import { barAt, receive, type Submission } from "../store/submissions.ts";
import { entrantOf, type Services, type Visit } from "./context.ts";
import { Allowance } from "./guards.ts";

const LIMITS = { files: 2, fields: 8, fieldSize: 16_384 };
const HOW = "Send multipart/form-data with one file named entry, and at most one named paper.";
/** The storage limit counts only finished uploads, so this bounds the disk that the rest take. */
const MOST_AT_ONCE = 6;
const YES_OR_NO = flag(false, "");

interface Form {
  readonly fields: ReadonlyMap<string, string>;
  readonly receivedAt: number;
}

function parserFor({ headers }: IncomingMessage): busboy.Busboy {
  try {
    return busboy({ headers, limits: LIMITS, defParamCharset: "utf8" });
  } catch {
    throw new InputError(`this is not a form. ${HOW}`);
  }
}

/** Streams a form's files to disk. On a failure it stops reading, and leaves the socket for the answer. */
async function readForm(incoming: IncomingMessage, staging: Staging, most: number): Promise<Form> {
  const parser = parserFor(incoming);
  const fields = new Map<string, string>();
  const writes = new Map<string, Promise<void>>();
  let failure: unknown;
  const fail = (error: unknown) => {
    failure ??= error;
    incoming.unpipe(parser);
    parser.destroy(error as Error);
  };
  const refuse = (cause: string) => fail(new InputError(`${cause} ${HOW}`));
  parser.on("field", (name, value, { valueTruncated }) =>
    valueTruncated ? refuse(`${quote(name)} is too long.`) : fields.set(name, value),
  );
  parser.on("file", (name, file, { filename }) => {
    // The parser reports the same error, perhaps before anything reads this stream.
    file.on("error", () => {});
    // A browser sends a file input that was left empty as a file with no name.
    if (!filename) return file.resume();
    if ((name !== "entry" && name !== "paper") || writes.has(name)) {
      return refuse(`${quote(name)} is not expected.`);
    }
    return writes.set(name, staging.add(name, filename, file).catch(fail));
  });
  parser.on("filesLimit", () => refuse("there are too many files."));
  parser.on("fieldsLimit", () => refuse("there are too many fields."));
  parser.on("error", ({ message }: Error) => {
    failure ??= new InputError(`the form cannot be read (${message}). ${HOW}`);
  });
  let [bytes, receivedAt] = [0, Date.now()];
  // Unlike an event, this also tells of a sender who left before the reading began.
  finished(incoming).catch(() => fail(new InputError("the upload was cut off.")));
  incoming.pipe(parser);
  incoming.on("data", ({ length }: Buffer) => {
    receivedAt = Date.now();
    bytes += length;
    if (bytes > most)
      fail(new Refusal(413, `a submission is at most ${most / MEBIBYTE} MiB in all.`));
  });
  await finished(parser).catch(() => {});
  await Promise.all(writes.values());
  if (failure) throw failure;
  return { fields, receivedAt };
}

/** The handler's part that the portal's form and the API share. */
export function uploader({
  yard,
  scheduler,
  turnstile,
}: Services): (c: Visit) => Promise<Submission> {
  const uploads = new Allowance(yard.settings["uploads-per-hour"], 3600, "uploads");
  const { entry, paper, container } = mostBytes(yard.settings);
  const most = Math.max(entry, container) + paper + MEBIBYTE;
  const underWay = new Map<number, number>();
  const count = (serial: number, change: number) => {
    underWay.set(serial, (underWay.get(serial) ?? 0) + change);
    return underWay.get(serial) as number;
  };

  return async (c) => {
    const entrant = entrantOf(c);
    const bar = barAt(yard, entrant, Date.now());
    if (bar) throw new Refusal(403, bar);
    await uploads.spend(c, entrant.serial);
    let shares = false;
    try {
      if (count(entrant.serial, 1) > MOST_AT_ONCE) {
        throw new Refusal(429, `you have ${MOST_AT_ONCE} uploads under way. Let one finish.`);
      }
      const waited = await turnstile.pass();
      const submission = await receive(yard, entrant, async (staging) => {
        const { fields, receivedAt } = await readForm(c.env.incoming, staging, most);
        const says = (name: string) => parseOption(name, YES_OR_NO, fields.get(name));
        const text = fields.get("text")?.trim();
        if (text && staging.files.entry)
          throw new InputError("give a file or type an entry, not both.");
        const ending = yard.contest.entryFormat?.endings[0] ?? "";
        if (text) await staging.addFile("entry", new File([`${text}\n`], `entry${ending}`));
        shares = says("share");
        // The time that the host kept it waiting is not held against it.
        return {
          receivedAt: receivedAt - waited,
          kind: fields.get("kind"),
          consents: says("consent"),
        };
      });
      if (shares) changeEntrant(yard, entrant, "shares", 1);
      scheduler.wake();
      return submission;
    } catch (error) {
      if (!(error instanceof InputError)) await uploads.refund(entrant.serial);
      throw error;
    } finally {
      count(entrant.serial, -1);
    }
  };
}
