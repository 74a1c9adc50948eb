import { lstatSync } from "node:fs";
import { basename } from "node:path";
import { InputError } from "../../core/errors.ts";
import { hasEnding, listFolder } from "../../files/read.ts";
import { fileAt, type Parcel, parcelOf } from "../parcel.ts";
import { addEntrant, findEntrant } from "../store/entrants.ts";
import { receive } from "../store/submissions.ts";
import type { Yard } from "../store/yard.ts";
import { needUnpublished } from "./actions.ts";

export interface ImportRequest {
  /** Holds a file or a folder for each entrant, named by their id, name or email address. */
  readonly folder: string;
  /** The organiser vouches that these entrants have given the contest's consent. */
  readonly consented?: boolean;
}

export type Imported = { readonly path: string } & (
  | { readonly entrant: string; readonly receipt: string; readonly isNew: boolean }
  | { readonly problem: string }
);

/** What Moodle adds to an entrant's name. */
const MOODLE_SUFFIX = /_\d+_assignsubmission_file.*$/;

function ownerOf(path: string): string {
  const name = basename(path).replace(MOODLE_SUFFIX, "");
  const isWhole = name !== basename(path) || lstatSync(path).isDirectory();
  return isWhole ? name : name.replace(/(\.tar)?\.\w+$/i, "");
}

async function parcelAmong(paths: readonly string[], wantsPaper: boolean): Promise<Parcel> {
  if (paths.some((path) => lstatSync(path).isSymbolicLink())) {
    throw new InputError("a symbolic link is not followed. Copy the file in.");
  }
  const papers = paths.filter((path) => hasEnding(path, ".pdf"));
  const entries = paths.filter((path) => !papers.includes(path));
  if (entries.length !== 1) throw new InputError(`${entries.length} entries have this name.`);
  const parcel = await parcelOf(entries[0], wantsPaper);
  return wantsPaper && papers[0] ? { ...parcel, paper: await fileAt(papers[0]) } : parcel;
}

/** One entrant's problem is reported and holds up nobody else. Importing again adds nothing. */
export async function importFolder(yard: Yard, request: ImportRequest): Promise<Imported[]> {
  needUnpublished(yard);
  const byOwner = new Map<string, string[]>();
  for (const path of listFolder(request.folder)) {
    const owner = ownerOf(path);
    byOwner.set(owner, [...(byOwner.get(owner) ?? []), path]);
  }
  if (byOwner.size === 0) throw new InputError("it is empty.", { file: request.folder });

  async function importOne(owner: string, paths: string[]): Promise<Imported> {
    const { entry, paper } = await parcelAmong(paths, yard.settings.paper !== "");
    const known = findEntrant(yard, owner) ?? findEntrant(yard, owner.replaceAll("_", " "));
    if (!known && yard.settings.registration === "roster") {
      throw new InputError("nobody on the roster has this id, name or email address.");
    }
    const entrant = known ?? addEntrant(yard, { name: owner }).entrant;
    const { receipt, isNew } = await receive(yard, entrant, async (staging) => {
      if (entry) await staging.addFile("entry", entry);
      if (paper) await staging.addFile("paper", paper);
      return { receivedAt: Date.now(), consents: request.consented ?? false, imported: true };
    });
    return { path: paths[0], entrant: entrant.name, receipt, isNew };
  }

  const imported: Imported[] = [];
  for (const [owner, paths] of byOwner) {
    const failed = (error: Error) => {
      if (!(error instanceof InputError)) throw error;
      return { path: paths[0], problem: error.message };
    };
    imported.push(await importOne(owner, paths).catch(failed));
  }
  return imported;
}
