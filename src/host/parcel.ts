// What is sent as one submission, and how a file or a folder on disk becomes that.
import { openAsBlob } from "node:fs";
import { basename, join } from "node:path";
import { zipSync } from "fflate";
import { InputError, quote } from "../core/errors.ts";
import { diskFolder } from "../entries/folders.ts";
import { IMAGE_FILE } from "../entries/load.ts";
import { filesOf } from "../entries/programs/source.ts";
import { hasEnding, statOf } from "../files/read.ts";
import type { ContestInfo } from "./api-types.ts";
import { Refusal } from "./refusal.ts";

export type Part = "entry" | "paper";
export type Parcel = Partial<Record<Part, File>>;

export const MEBIBYTE = 2 ** 20;
/** Fixed, so that the same files always give the same zip, and so the same hash. */
const ZIP_TIME = new Date(2000, 0);

export function checkSize(
  mostBytes: ContestInfo["mostBytes"],
  part: Part,
  name: string,
  bytes: number,
): void {
  const isImage = part === "entry" && IMAGE_FILE.test(name);
  const most = mostBytes[isImage ? "container" : part];
  if (bytes <= most) return;
  if (most === 0) {
    throw new InputError(`this contest takes no ${isImage ? "containers" : "paper"}.`);
  }
  throw new Refusal(413, `${quote(name)} is larger than the limit of ${most / MEBIBYTE} MiB.`);
}

export function zipOf(files: Iterable<readonly [string, Uint8Array]>): Uint8Array<ArrayBuffer> {
  return zipSync(Object.fromEntries(files), { mtime: ZIP_TIME }) as Uint8Array<ArrayBuffer>;
}

/** Read only as it is sent, because an image may be larger than memory. */
export async function fileAt(path: string): Promise<File> {
  if (!statOf(path).isFile()) throw new InputError("this is not a file.", { file: path });
  return new File([await openAsBlob(path)], basename(path));
}

/** A folder is zipped, unless it holds just one file. With `wantsPaper`, its one PDF is the paper. */
export async function parcelOf(path: string, wantsPaper: boolean): Promise<Parcel> {
  if (!statOf(path).isDirectory()) return { entry: await fileAt(path) };
  const folder = diskFolder(path, []);
  const listing = folder.list();
  const pdfs = listing.files.filter((file) => wantsPaper && hasEnding(file, ".pdf"));
  const paper = pdfs.length === 1 ? pdfs[0] : undefined;
  const files = listing.files.filter((file) => file !== paper);
  const isSingle = files.length === 1 && listing.folders.length + listing.links.length === 0;
  const zip = () => zipOf(filesOf({ ...folder, list: () => ({ ...listing, files }) }));
  return {
    entry: isSingle ? await fileAt(join(path, files[0])) : new File([zip()], `${folder.name}.zip`),
    ...(paper && { paper: await fileAt(join(path, paper)) }),
  };
}
