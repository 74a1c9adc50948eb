import { closest, distance } from "fastest-levenshtein";

export interface Place {
  readonly file: string;
  readonly line?: number;
}

/** The user's mistake, not ours: shown without a stack trace, with exit status 2. */
export class InputError extends Error {
  override readonly name = "InputError";

  /** `message` gives the cause and then the remedy. */
  constructor(message: string, place?: Place) {
    super(place ? `${place.file}${place.line ? `:${place.line}` : ""}: ${message}` : message);
  }
}

const MOST_QUOTED = 60;

/** Quotes a user's text for a message: short, on one line, with control characters escaped. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text);
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : nouns}`;
}

const MOST_LISTED = 16;

/** The error for a name that is not among `known`, with the nearest one if it is near enough. */
export function unknownName(
  what: string,
  name: string,
  known: readonly string[],
  place?: Place,
): InputError {
  const problem = `unknown ${what} ${quote(name)}.`;
  if (known.length === 0) return new InputError(`${problem} There are none.`, place);
  const folded = known.map((candidate) => candidate.toLowerCase());
  const nearest = closest(name.toLowerCase(), folded);
  const isNear = distance(name.toLowerCase(), nearest) <= Math.max(2, nearest.length / 2);
  const suggestion = isNear ? ` Did you mean ${known[folded.indexOf(nearest)]}?` : "";
  const more = known.length > MOST_LISTED ? ", …" : ".";
  const choices = `Choose from: ${known.slice(0, MOST_LISTED).join(", ")}${more}`;
  return new InputError(`${problem}${suggestion} ${choices}`, place);
}
