import { InputError } from "../core/errors.ts";

type Status = 400 | 401 | 403 | 404 | 409 | 413 | 429;

/** A request that the contest turns down, with the HTTP status that says so. */
export class Refusal extends InputError {
  readonly status: Status;

  constructor(status: Status, message: string) {
    super(message);
    this.status = status;
  }
}
