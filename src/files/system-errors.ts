import { getSystemErrorMap } from "node:util";
import { InputError } from "../core/errors.ts";

/** Runs a file operation on a path that the user gave, whose failure is theirs to mend. */
export function onUserPath<Result>(path: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
    throw cause ? new InputError(`${cause[1]}.`, { file: path }) : error;
  }
}
