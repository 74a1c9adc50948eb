import { randomBytes } from "node:crypto";
import { InputError } from "../core/errors.ts";
import type { Seed } from "../core/random.ts";
import { hashOf } from "../files/hash.ts";

/** The seed as text. A drawn one has 128 bits, so that no entry can guess it from what it sees. */
export function chooseSeed(given: Seed | undefined): string {
  if (given === undefined) return randomBytes(16).toString("hex");
  const seed = String(given).trim();
  if (seed === "")
    throw new InputError("the seed is empty. Give a number or a word, or leave it out.");
  return seed;
}

/** The seed of one stream. The hash is one-way: no stream tells anything about another. */
export function streamSeed(
  runSeed: string,
  use: "instance" | "world" | "agent",
  name: string,
): string {
  return hashOf(runSeed, use, name).slice(0, 32);
}
