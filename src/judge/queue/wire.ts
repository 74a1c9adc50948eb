// What travels through Redis. Entries and instances go by hash, and only when a worker lacks them.
import type { Program } from "../../core/entry.ts";
import type { Tasks } from "../executor.ts";
import type { Job } from "../job.ts";
import type { PlainError } from "../task-errors.ts";

/** A job with the hashes of its serialised programs and instance in their place. */
export type SlimJob = Omit<Job, "programs" | "instance"> & {
  readonly programs: string;
  readonly instance?: string | Job["instance"];
};

/** A BullMQ job's data. The input of `play` is slim jobs; that of any other task is one hash. */
export interface Order {
  readonly task: keyof Tasks;
  readonly input: readonly SlimJob[] | string;
  /** The list onto which the answer is pushed. */
  readonly replyTo: string;
}

export type Answer = { readonly id: string } & (
  | { readonly result: unknown }
  | { readonly error: PlainError }
  | { readonly missing: string }
);

export function archivesOf(programs: readonly Program[]): { hash: string; path: string }[] {
  return programs.flatMap((program) => (program.kind === "container" && program.archive) || []);
}
