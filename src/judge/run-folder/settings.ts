import type { Entry } from "../../core/entry.ts";
import type { GivenOptions } from "../../core/options.ts";
import { hashOf } from "../../files/hash.ts";
import { MANIFEST } from "../../files/package.ts";
import { instanceHash } from "../instances.ts";
import type { RunPlan } from "../plan.ts";

export const RUN_FORMAT = "tiltyard-run";
export const RUN_VERSION = 1;

export interface Stored {
  readonly name: string;
  readonly hash: string;
}

/** run.json: all that decides a run's scores. */
export interface RunSettings {
  readonly format: typeof RUN_FORMAT;
  readonly version: typeof RUN_VERSION;
  readonly tiltyard: string;
  readonly contest: string;
  readonly seed: string;
  readonly trials: number;
  readonly options: GivenOptions;
  /** Whether the entries met each other, so that a score depends on the rivals. */
  readonly sharedWorld: boolean;
  readonly entries: readonly Stored[];
  /** Empty if they are generated. */
  readonly instances: readonly Stored[];
}

/** An entry without where it was found, so that a run can be moved with its inputs. */
export function storedForm({ name, program }: Entry): Entry {
  return {
    name,
    program: program.kind === "container" ? { kind: "container", image: program.image } : program,
  };
}

export function settingsOf(plan: RunPlan): RunSettings {
  return {
    format: RUN_FORMAT,
    version: RUN_VERSION,
    tiltyard: MANIFEST.version,
    contest: plan.contest.id,
    seed: plan.seed,
    trials: plan.trials,
    options: plan.options,
    sharedWorld: plan.contest.divisions !== undefined,
    entries: plan.entries
      .map(storedForm)
      .map(({ name, program }) => ({ name, hash: hashOf(program) })),
    instances: plan.given.map((instance) => ({
      name: instance.name,
      hash: instanceHash(instance),
    })),
  };
}

function differenceIn(
  what: string,
  was: readonly Stored[],
  now: readonly Stored[],
): string | undefined {
  const [before, after] = [was, now].map(
    (items) => new Map(items.map(({ name, hash }) => [name, hash])),
  );
  const name = [...before.keys(), ...after.keys()].find(
    (key) => before.get(key) !== after.get(key),
  );
  if (name === undefined) return undefined;
  if (!before.has(name)) return `it has no ${what} ${name}`;
  return after.has(name)
    ? `its ${what} ${name} had other contents`
    : `it also has the ${what} ${name}`;
}

/** The first way in which a stored run differs from the one asked for. */
export function difference(was: RunSettings, now: RunSettings): string | undefined {
  const facts = ({ contest, tiltyard, seed, trials, options }: RunSettings): GivenOptions => ({
    contest,
    "Tiltyard version": tiltyard,
    seed,
    "number of trials": trials,
    ...Object.fromEntries(Object.entries(options).map(([key, value]) => [`option ${key}`, value])),
  });
  const [before, after] = [facts(was), facts(now)];
  const fact = Object.keys(after).find((key) => before[key] !== after[key]);
  if (fact) return `its ${fact} is ${before[fact]}, not ${after[fact]}`;
  return (
    differenceIn("entry", was.entries, now.entries) ??
    differenceIn("instance", was.instances, now.instances)
  );
}
