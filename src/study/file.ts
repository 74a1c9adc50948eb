// Reads a study file. Every value stays text until the option that it is for parses it.
import { isNode } from "yaml";
import { z } from "zod";
import { InputError, type Place, unknownName } from "../core/errors.ts";
import { readTextFile } from "../files/read.ts";
import { parseYaml } from "../files/yaml.ts";

const text = z.string("must be a single value").trim().min(1, "is empty");
const record = <Value extends z.ZodType>(value: Value) =>
  z.record(z.string(), value, "must be lines of KEY: VALUE");
/** A single item stands for a list of one. */
const list = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((given) => [given].flat(), z.array(item).min(1, "is an empty list"));
const distinct = <Schema extends z.ZodType<string[]>>(schema: Schema) =>
  schema.refine((items) => new Set(items).size === items.length, "has an item twice");
const grid = record(distinct(list(text)));
const figure = text
  .transform((word) => (word === "-" ? undefined : Number(word)))
  .pipe(z.number('must be numbers, with "-" for none').optional());

const ENTRY = { entry: text, name: text.optional(), parameters: grid.optional() };
const SETTINGS = {
  contests: distinct(list(text)).optional(),
  entries: list(
    z.preprocess(
      (given) => (typeof given === "string" ? { entry: given } : given),
      z.strictObject(ENTRY),
    ),
  ).optional(),
  options: grid.optional(),
  instances: list(text).optional(),
  trials: text.optional(),
  seeds: distinct(z.array(text, "must be a list, such as [1, 2, 3]").min(1, "is empty")).optional(),
  measures: distinct(list(text)).optional(),
  references: record(list(figure)).optional(),
};
const EXPERIMENT = { name: text, ...SETTINGS };
const STUDY = {
  version: z.literal("1", "must be 1; a later one needs a newer Tiltyard").optional(),
  title: text.optional(),
  ...SETTINGS,
  experiments: list(z.strictObject(EXPERIMENT)).optional(),
};

const schema = z.strictObject(STUDY, "must be lines of KEY: VALUE, such as contests: [forage]");

export type Grid = Readonly<Record<string, readonly string[]>>;
export type GivenEntry = z.infer<z.ZodObject<typeof ENTRY>>;
export type GivenExperiment = z.infer<z.ZodObject<typeof EXPERIMENT>>;
export type Path = readonly PropertyKey[];

export interface StudyFile {
  readonly study: z.infer<typeof schema>;
  /** The line of a value, or of the nearest thing around it that is there. */
  placeOf(path: Path): Place;
}

function keysAt(path: Path): string[] {
  if (path.length === 0) return Object.keys(STUDY);
  return Object.keys(path.at(-2) === "entries" ? ENTRY : EXPERIMENT);
}

export function readStudyFile(file: string): StudyFile {
  const { document, data, placeAt } = parseYaml(readTextFile(file));

  function placeOf(path: Path): Place {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return placeAt(node.range[0]);
    return path.length > 0 ? placeOf(path.slice(0, -1)) : { file };
  }

  const parsed = schema.safeParse(data, { reportInput: true });
  if (parsed.success) return { study: parsed.data, placeOf };
  // A misspelt key is the cause of whatever is missing because of it.
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue.code === "unrecognized_keys") {
    const [key] = issue.keys;
    throw unknownName("key", key, keysAt(issue.path), placeOf([...issue.path, key]));
  }
  const name = issue.path.findLast((key) => typeof key === "string") ?? "a study";
  const cause = issue.input === undefined ? "is missing" : issue.message;
  throw new InputError(`${name} ${cause}.`, placeOf(issue.path));
}
