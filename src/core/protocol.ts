import type { z } from "zod";
import { integer } from "./options.ts";
import type { Verdict } from "./outcome.ts";

export const PROTOCOL_VERSION = 1;

/** An option of every contest that programs can enter, beside its own `time-limit`. */
export const MEMORY_LIMIT = integer(
  1024,
  { min: 16, max: 2 ** 20 },
  "MiB for a program on the protocol, all its processes together",
);

export interface ProgramLimits {
  readonly "time-limit": number;
  readonly "memory-limit": number;
}

/** What a contest adds to the messages that all share. */
export interface MessageFields {
  readonly init: z.ZodRawShape;
  readonly turn: z.ZodRawShape;
}

/** Lets programs in any language enter a contest. */
export interface ProtocolSupport {
  /** Loaded on demand, since the schema library is slow to load. */
  messages(): Promise<MessageFields>;
  /** A folder, relative to the package, with an `entry.py`, `entry.ts` and C to match. */
  readonly starters?: string;
}

export interface Reply {
  readonly move: number;
  /** A learner's wish to end its training. */
  readonly finished?: boolean;
}

/** An entry's loss of the rest of a match. */
export class Fault extends Error {
  readonly verdict: Exclude<Verdict, "ok">;

  constructor(verdict: Exclude<Verdict, "ok">, reason: string) {
    super(reason);
    this.verdict = verdict;
  }
}

/** A running program, as the rules see it. */
export interface Peer {
  /** Sends a turn and waits for the reply. Rejects with a `Fault`. */
  ask(turn: object): Promise<Reply>;
  /** Wall time spent waiting for replies. */
  readonly waitedSeconds: number;
}
