import { InputError } from "../../../core/errors.ts";

const REMEDY =
  process.platform === "linux"
    ? "It needs bubblewrap 0.8 or later (the package bubblewrap), prlimit, and unprivileged user namespaces."
    : "It needs Linux; here, enter a container as docker:IMAGE.";

/** The sandbox could not be set up, which stops the run: it is never the entry's fault. */
export function noSandbox(cause: string): InputError {
  const why = /spawn bwrap/.test(cause) ? "bwrap is not installed" : cause;
  return new InputError(
    `programs run only in a sandbox, which does not work here: ${why}. ${REMEDY} To run your own code without one, add --no-sandbox.`,
  );
}
