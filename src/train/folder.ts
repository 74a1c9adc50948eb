import { existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../core/errors.ts";
import type { GivenOptions } from "../core/options.ts";
import type { TrainingState } from "../core/trainer.ts";
import { lock } from "../files/lock.ts";
import { listFolder, readTextFile } from "../files/read.ts";
import { onUserPath } from "../files/system-errors.ts";
import { writeAtomically } from "../files/write.ts";

/** It is JSON, under an ending that no contest takes for an entry, so the folder can be judged. */
export const RECORD = "training.checkpoint";
const LOCK = ".lock";
const VERSION = 1;

/** What makes two sittings the same run. */
export interface TrainingSettings {
  readonly contest: string;
  readonly method: string;
  readonly parameters: GivenOptions;
  readonly options: GivenOptions;
  readonly seed: string;
  /** A hash of the opponents. */
  readonly against: string;
}

export interface TrainingRecord extends Omit<TrainingState, "files"> {
  readonly settings: TrainingSettings;
  readonly budget: { readonly evaluations?: number; readonly seconds?: number };
  readonly seconds: number;
}

export async function readRecord(path: string): Promise<TrainingRecord> {
  // Only a resumed run pays for loading the validator.
  const [{ z }, { parseJson }] = await Promise.all([import("zod"), import("../files/json.ts")]);
  const options = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
  const amount = z.number().nonnegative();
  const schema = z.object({
    version: z.literal(VERSION),
    settings: z.object({
      contest: z.string(),
      method: z.string(),
      parameters: options,
      options,
      seed: z.string(),
      against: z.string(),
    }),
    budget: z.object({ evaluations: amount.optional(), seconds: amount.optional() }),
    seconds: amount,
    evaluations: amount,
    checkpoint: z.unknown().optional(),
  });
  return parseJson(readTextFile(path).text, schema, { file: path });
}

/** The run to resume, if the folder holds one. Refuses a folder whose files would be overwritten. */
export async function findRecord(
  out: string,
  resume: boolean,
): Promise<TrainingRecord | undefined> {
  if (existsSync(join(out, RECORD))) {
    if (resume) return readRecord(join(out, RECORD));
    const remedy = "Add --resume to carry on with it, or choose another folder.";
    throw new InputError(`this folder holds a training run. ${remedy}`, { file: out });
  }
  // A kill may have left the temporary file of the first write.
  if (existsSync(out) && listFolder(out).some((path) => !basename(path).startsWith(RECORD))) {
    const message = "this folder is not empty and holds no training run. Choose another.";
    throw new InputError(message, { file: out });
  }
  return undefined;
}

/** Keeps other processes out of the folder, and returns the release. */
export function claim(out: string): () => void {
  onUserPath(out, () => mkdirSync(out, { recursive: true }));
  return lock(join(out, LOCK));
}

/** The record goes first: the files can always be made again from it. Returns their paths. */
export async function save(
  out: string,
  record: TrainingRecord,
  files: TrainingState["files"],
): Promise<string[]> {
  writeAtomically(join(out, RECORD), `${JSON.stringify({ version: VERSION, ...record })}\n`);
  for (const [name, file] of Object.entries(files)) {
    const isPaper = typeof file === "object" && "blocks" in file;
    writeAtomically(join(out, name), isPaper ? await (await import("./pdf.ts")).toPdf(file) : file);
  }
  return Object.keys(files).map((name) => join(out, name));
}
