// Reads an upload as exactly one entry. An upload is a stranger's, so this never runs in the server.
import { accessSync, constants } from "node:fs";
import { dirname, sep } from "node:path";
import type { Contest, Notify } from "../../core/contest.ts";
import type { Program } from "../../core/entry.ts";
import { InputError } from "../../core/errors.ts";
import type { EntrySort } from "../../core/terms.ts";
import { loadEntries } from "../../entries/load.ts";
import { loadContest } from "../../judge/contests.ts";
import { MEBIBYTE } from "../parcel.ts";

export interface Upload {
  /** Absolute, so that it is never taken for `builtin:`, `docker:` or `tcp:`. */
  readonly path: string;
  readonly kind: string | null;
}

export interface Inspection extends Upload {
  readonly contest: string;
  readonly accept: readonly EntrySort[];
  readonly mostMebibytes: number;
  readonly needsKind: boolean;
}

/** The verdict of a check, in words for the entrant. */
export interface Finding {
  readonly isValid: boolean;
  readonly messages: readonly string[];
}

export const SORT_WORDS: Readonly<Record<EntrySort, string>> = {
  data: "an entry file",
  c: "a C file",
  program: "a script or a zip of a program",
  container: "an image archive from docker save",
};

/** A file can earn a note for every line, and all of them would pass through the server. */
const [MOST_NOTES, LONGEST_NOTE] = [10, 1000];

const SORT_OF: Partial<Record<Program["kind"], EntrySort>> = {
  data: "data",
  c: "c",
  source: "program",
  container: "container",
};

/** Whatever name the file gives its entry is dropped. */
export async function loadUpload(
  contest: Contest,
  { path, kind }: Upload,
  notify: Notify = () => {},
): Promise<Program> {
  const [{ program }, ...others] = await loadEntries(contest, [path], notify);
  if (others.length > 0) {
    const cause = `this holds ${others.length + 1} entries. Submit just one.`;
    throw new InputError(cause, { file: path });
  }
  return (kind && contest.terms?.kinds?.declare(program, kind)) || program;
}

/** Where the host keeps its files is none of an entrant's business. */
export function withoutFolder({ path }: Upload, message: string): string {
  return message.replaceAll(dirname(path) + sep, "");
}

function unpackedBytes(program: Program): number {
  if (program.kind !== "source") return program.kind === "c" ? program.source.length : 0;
  return Object.values(program.files).reduce(
    (sum, file) => sum + Buffer.byteLength(file, "base64"),
    0,
  );
}

export async function inspect(
  inspection: Inspection,
): Promise<Finding & { kind?: string; needsBuild?: boolean }> {
  const { accept, mostMebibytes, needsKind } = inspection;
  const contest = await loadContest(inspection.contest);
  // A file that the host cannot read is the host's fault, so this is outside the `try`.
  accessSync(inspection.path, constants.R_OK);
  const messages: string[] = [];
  const say = (message: string) =>
    messages.push(withoutFolder(inspection, message).slice(0, LONGEST_NOTE));
  const notify = (note: string) => messages.length < MOST_NOTES && say(note);
  const takes = `This contest takes ${accept.map((sort) => SORT_WORDS[sort]).join(", or ")}.`;
  try {
    const program = await loadUpload(contest, inspection, notify);
    if (!accept.includes(SORT_OF[program.kind] as EntrySort)) throw new InputError(takes);
    if (unpackedBytes(program) > mostMebibytes * MEBIBYTE) {
      throw new InputError(`Unpacked, this is larger than the limit of ${mostMebibytes} MiB.`);
    }
    const kinds = contest.terms?.kinds;
    const kind = kinds?.of(program);
    if (kinds && !kind && needsKind) {
      throw new InputError(`Give the entry's kind: ${kinds.names.join(" or ")}.`);
    }
    return { isValid: true, messages, kind, needsBuild: program.kind !== "data" };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The judge's advice names built-ins and ports, which cannot be uploaded.
    say(error.message.replace(/An entry for \S+ is a file \(.*$/, takes));
    return { isValid: false, messages };
  }
}
