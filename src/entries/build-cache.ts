import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import envPaths from "env-paths";
import type { Outcome } from "../core/outcome.ts";

export function cacheFolder(): string {
  return process.env.TILTYARD_CACHE || envPaths("tiltyard", { suffix: "" }).cache;
}

/** A compiled C entry or a program's built folder, with the compiler's messages. */
export type Build = { readonly log: string } & (
  | { readonly bytes: Uint8Array; readonly failure?: undefined }
  | { readonly failure: Pick<Outcome, "verdict" | "reason"> }
);

// A cache only saves time: one that is missing, damaged or read-only must not stop a run.

export function readCached<Value>(key: string): Value | undefined {
  try {
    return deserialize(readFileSync(join(cacheFolder(), key)));
  } catch {
    return undefined;
  }
}

export async function writeCached(key: string, value: unknown): Promise<void> {
  const { writeAtomically } = await import("../files/write.ts");
  try {
    writeAtomically(join(cacheFolder(), key), serialize(value));
  } catch {}
}
