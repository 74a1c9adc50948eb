import { createHash, randomBytes } from "node:crypto";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError, quote } from "../../core/errors.ts";
import { checkSize, type Part } from "../parcel.ts";
import { mostBytes } from "../settings.ts";
import type { Yard } from "./yard.ts";

export const PAPER_FILE = "paper.pdf";
export const INCOMING = "incoming";
/** PDF readers look this far into a file for its header. */
const PDF_HEADER_BYTES = 1024;

export interface StagedFile {
  readonly name: string;
  readonly bytes: number;
  readonly sha256: string;
}

/** One harmless path segment on every system, which keeps the ending that decides how it is read. */
export function safeFileName(given: string): string {
  const name = (given.split(/[/\\]/).pop() as string)
    .replace(/[^\w.-]/g, "_")
    .slice(-100)
    .replace(/^[.-]+|\.+$/g, "_");
  return /^((con|prn|aux|nul|com\d|lpt\d)(\.|$)|paper\.pdf$|replay\.html$|$)/i.test(name)
    ? `_${name}`
    : name;
}

/** A new name in a folder is lost in a power cut unless the folder is flushed too. */
async function flushFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

/** The files of one submission on their way to disk. */
export class Staging {
  readonly receipt = randomBytes(8).toString("hex");
  readonly files: Partial<Record<Part, StagedFile>> = {};
  private readonly yard: Yard;
  private folder: string;

  constructor(yard: Yard) {
    this.yard = yard;
    this.folder = yard.path(INCOMING, this.receipt);
  }

  /** Streams a file to disk, and stops at the first byte past its limit. */
  async add(part: Part, given: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    const name = part === "paper" ? PAPER_FILE : safeFileName(given);
    const limits = mostBytes(this.yard.settings);
    const hash = createHash("sha256");
    let [bytes, head] = [0, ""];
    await mkdir(this.folder, { recursive: true });
    const file = await open(join(this.folder, name), "wx");
    try {
      for await (const chunk of chunks) {
        if (bytes < PDF_HEADER_BYTES) head += Buffer.from(chunk.subarray(0, PDF_HEADER_BYTES));
        bytes += chunk.length;
        checkSize(limits, part, given, bytes);
        hash.update(chunk);
        await file.writeFile(chunk);
      }
      await file.sync();
    } finally {
      await file.close();
    }
    if (bytes === 0) throw new InputError(`${quote(given)} is empty.`);
    if (part === "paper" && !head.includes("%PDF-")) {
      throw new InputError(`${quote(given)} is not a PDF. Export it as one.`);
    }
    this.files[part] = { name, bytes, sha256: hash.digest("hex") };
  }

  /** Moves the files to where they stay. After this, a row in the database may point at them. */
  async keep(): Promise<void> {
    const home = this.yard.path("submissions", this.receipt);
    await mkdir(dirname(home), { recursive: true });
    await rename(this.folder, home);
    this.folder = home;
    await Promise.all([home, dirname(home)].map(flushFolder));
  }

  async addFile(part: Part, file: File): Promise<void> {
    await this.add(part, file.name, file.stream() as unknown as AsyncIterable<Uint8Array>);
  }

  discard(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true });
  }
}
