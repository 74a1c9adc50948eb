import { InputError } from "../core/errors.ts";

/** The process that had a task ended without an answer. */
export class WorkerDied extends Error {
  override readonly name = "WorkerDied";
}

export type PlainError = Pick<NodeJS.ErrnoException, "name" | "message" | "stack" | "code">;

/** An error loses its class on the way from a worker. */
export function revive({ name, message, stack, code }: PlainError): Error {
  if (name === "InputError") return new InputError(message);
  const hasDied =
    name === "WorkerDied" ||
    /exited unexpectedly/.test(message) ||
    /^(EPIPE|ERR_IPC_)/.test(code ?? "");
  return Object.assign(hasDied ? new WorkerDied(message) : new Error(message), { stack });
}
