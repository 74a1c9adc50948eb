import { InputError, quote, unknownName } from "./errors.ts";

export type OptionValue = string | number | boolean;
/** Options as a user gives them: text from the command line, or values from a program. */
export type GivenOptions = Readonly<Record<string, OptionValue>>;

/** One setting of a contest or a built-in entry. */
export interface Option<Value extends OptionValue = OptionValue> {
  readonly help: string;
  readonly default: Value;
  /** What `parse` accepts, worded to follow "must be". */
  readonly expected: string;
  parse(text: string): Value | undefined;
}

export type OptionSpecs = Readonly<Record<string, Option>>;
export type OptionsOf<Specs extends OptionSpecs> = {
  readonly [Key in keyof Specs]: Specs[Key]["default"];
};

interface Range {
  readonly min: number;
  readonly max: number;
}

export function real(fallback: number, { min, max }: Range, help: string): Option<number> {
  return {
    help,
    default: fallback,
    expected: `a number from ${min} to ${max}`,
    parse(text) {
      const value = text === "" ? Number.NaN : Number(text);
      return value >= min && value <= max ? value : undefined;
    },
  };
}

export function integer(fallback: number, range: Range, help: string): Option<number> {
  const { parse } = real(fallback, range, help);
  return {
    help,
    default: fallback,
    expected: `a whole number from ${range.min} to ${range.max}`,
    parse(text) {
      const value = parse(text);
      return Number.isInteger(value) ? value : undefined;
    },
  };
}

export function flag(fallback: boolean, help: string): Option<boolean> {
  return {
    help,
    default: fallback,
    expected: "true or false",
    parse(text) {
      if (/^(true|on|yes|1)$/i.test(text)) return true;
      return /^(false|off|no|0)$/i.test(text) ? false : undefined;
    },
  };
}

/** One of a few lower-case words; the first is the default. */
export function choice<const Word extends string>(
  words: readonly Word[],
  help: string,
): Option<Word> {
  return {
    help,
    default: words[0],
    expected: `one of ${words.join(", ")}`,
    parse: (text) => words.find((word) => word === text.toLowerCase()),
  };
}

export function parseOption<Value extends OptionValue>(
  name: string,
  option: Option<Value>,
  given: OptionValue | undefined,
): Value {
  if (given === undefined) return option.default;
  const text = String(given).trim();
  const value = option.parse(text);
  if (value === undefined) {
    throw new InputError(`${name} must be ${option.expected}, not ${quote(text)}.`);
  }
  return value;
}

/** Checks what was given and fills in the defaults. `what` names a key in errors: "forage option". */
export function resolveOptions<Specs extends OptionSpecs>(
  specs: Specs,
  given: Readonly<Record<string, OptionValue | undefined>>,
  what: string,
): OptionsOf<Specs> {
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(specs, key));
  if (unknown !== undefined) throw unknownName(what, unknown, Object.keys(specs));
  const resolved = Object.entries(specs).map(([key, option]) => [
    key,
    parseOption(`${what} ${key}`, option, given[key]),
  ]);
  return Object.fromEntries(resolved);
}

/** A contest's options, checked and with the defaults filled in. */
export function contestOptions(
  contest: { readonly id: string; readonly options: OptionSpecs },
  given: GivenOptions = {},
): GivenOptions {
  return resolveOptions(contest.options, given, `${contest.id} option`);
}

/** Reads `KEY=VALUE` words. A bare `KEY` switches a flag on. */
export function parseAssignments(words: readonly string[]): GivenOptions {
  return Object.fromEntries(
    words.map((word) => {
      const [key, ...value] = word.split("=");
      return [key.trim(), value.length > 0 ? value.join("=") : "true"];
    }),
  );
}
