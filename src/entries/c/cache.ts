import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import envPaths from "env-paths";
import type { CInterface } from "../../core/contest.ts";
import { hashOf } from "../../files/hash.ts";
import { MANIFEST } from "../../files/package.ts";
import * as toolchain from "./toolchain.ts";

export function cacheFolder(): string {
  return process.env.TILTYARD_CACHE || envPaths("tiltyard", { suffix: "" }).cache;
}

export function buildKey(c: CInterface, source: string | null): string {
  const compiler = MANIFEST.dependencies["@yowasp/clang"];
  return hashOf(MANIFEST.version, compiler, { ...toolchain }, c.adapter, source);
}

// A cache only saves time: one that is missing, damaged or read-only must not stop a run.

export function readCached<Value>(key: string): Value | undefined {
  try {
    return deserialize(readFileSync(join(cacheFolder(), key)));
  } catch {
    return undefined;
  }
}

export async function writeCached(key: string, value: unknown): Promise<void> {
  const { writeAtomically } = await import("../../files/write.ts");
  try {
    writeAtomically(join(cacheFolder(), key), serialize(value));
  } catch {}
}
