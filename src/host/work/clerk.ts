// The tasks of a clerk: a process that does for the server what is heavy, or might be made so.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { writeAtomically } from "../../files/write.ts";
import { newEntry } from "../../judge/entry-tools.ts";
import { type GenerateRequest, generate } from "../../judge/generate.ts";
import type { FolderRequest } from "../../view/open.ts";
import { zipOf } from "../parcel.ts";

export { inspect } from "./inspect.ts";

process.on("disconnect", () => process.exit());

interface Target {
  readonly file: string;
}

async function writeZip(file: string, fill: (folder: string) => Promise<string[]>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "tiltyard-"));
  try {
    const paths = await fill(folder);
    writeAtomically(file, zipOf(paths.map((path) => [basename(path), readFileSync(path)])));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function writeStarter(request: Target & { contest: string; language: string }) {
  return writeZip(request.file, (out) => newEntry({ ...request, out }));
}

export function writeExamples(request: Target & Omit<GenerateRequest, "out">) {
  return writeZip(request.file, async (out) => (await generate({ ...request, out })).files);
}

export async function writeReplay(request: Target & FolderRequest): Promise<void> {
  // Loaded here, so that a clerk who only inspects uploads starts sooner.
  const { exportPage } = await import("../../view/page.ts");
  writeAtomically(request.file, await exportPage(request));
}
