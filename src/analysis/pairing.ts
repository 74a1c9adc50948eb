// Which entries and instances of two runs can be held against each other, and why not.
import { InputError, quote, unknownName } from "../core/errors.ts";
import { mean } from "../core/statistics.ts";
import type { EntryResult } from "../judge/results.ts";
import type { RunSettings } from "../judge/run-folder/settings.ts";
import type { StoredRun } from "./stored-run.ts";

export type Pair<Item> = readonly [first: Item, second: Item];

/** An independent unit that both runs played: for each run, where its scores are. */
export interface SharedInstance {
  readonly name: string;
  readonly rounds: Pair<readonly number[]>;
}

function refusal([first, second]: Pair<StoredRun>, why: string): InputError {
  return new InputError(`${first.path} and ${second.path} cannot be compared: ${why}`);
}

export function checkSameRules(runs: Pair<StoredRun>): void {
  const [first, second] = runs.map(({ settings: { contest, tiltyard, options } }) => ({
    "the contest": contest,
    "the Tiltyard version": tiltyard,
    ...Object.fromEntries(Object.entries(options).map(([key, set]) => [`the option ${key}`, set])),
  })) as Record<string, unknown>[];
  const fact = Object.keys({ ...first, ...second }).find((key) => first[key] !== second[key]);
  if (!fact) return;
  const values = `${first[fact]} in the first and ${second[fact]} in the second`;
  throw refusal(runs, `${fact} is ${values}. Judge both under the same rules.`);
}

/** Given instances are matched by their contents, and generated ones by the seed and their number. */
export function sharedInstances(runs: Pair<StoredRun>): SharedInstance[] {
  const [first, second] = runs.map((run) => run.settings);
  const trials = Math.min(first.trials, second.trials);
  const repeats = Array.from({ length: trials }, (_, repeat) => repeat);
  const eachRound = (from: Pair<number>) =>
    repeats.map((repeat): SharedInstance => {
      const name = runs[0].result.instances[from[0] + repeat];
      return { name, rounds: [[from[0] + repeat], [from[1] + repeat]] };
    });
  if (first.instances.length === 0 && second.instances.length === 0) {
    if (first.seed === second.seed) return eachRound([0, 0]);
    const seeds = `their seeds are ${first.seed} and ${second.seed}, so they share no instance.`;
    throw refusal(runs, `${seeds} Judge the second with --seed ${first.seed}.`);
  }
  if (first.instances.length === 0 || second.instances.length === 0) {
    const why = "one played given instances and the other generated its own.";
    throw refusal(runs, `${why} Judge both with the same --instances.`);
  }
  const places = new Map<string, number[]>();
  for (const [i, { hash }] of second.instances.entries()) {
    places.set(hash, [...(places.get(hash) ?? []), i]);
  }
  const shared = first.instances.flatMap(({ name, hash }, i) => {
    const place = places.get(hash)?.shift();
    if (place === undefined) return [];
    return { name, from: [i * first.trials, place * second.trials] as const };
  });
  if (shared.length === 0) {
    throw refusal(runs, "no instance has the same contents in both. Give both the same files.");
  }
  // As in the judge's interval: repeats are independent only where there is a single instance.
  if (shared.length === 1) return eachRound(shared[0].from);
  return shared.map(({ name, from }) => ({
    name,
    rounds: [repeats.map((i) => from[0] + i), repeats.map((i) => from[1] + i)],
  }));
}

export function scoreOn({ scores }: EntryResult, rounds: readonly number[]): number {
  return mean(rounds.map((round) => scores[round]));
}

function entryIn({ result, path }: StoredRun, name: string): EntryResult {
  const found = result.results.find(({ entry }) => entry === name);
  if (found) return found;
  const names = result.results.map(({ entry }) => entry);
  throw unknownName("entry", name, names, { file: path });
}

/** Namesakes, and the entry that is left over in each run if there is just one. */
function naturalPairs([first, second]: Pair<StoredRun>): Pair<EntryResult>[] {
  const unmatched = new Map(second.result.results.map((result) => [result.entry, result]));
  const left: EntryResult[] = [];
  const pairs: Pair<EntryResult>[] = [];
  for (const result of first.result.results) {
    const namesake = unmatched.get(result.entry);
    if (namesake) pairs.push([result, namesake]);
    else left.push(result);
    unmatched.delete(result.entry);
  }
  const [right] = unmatched.values();
  return left.length === 1 && unmatched.size === 1 ? [[left[0], right], ...pairs] : pairs;
}

/** What each field has that the other lacks, by the hashes of their entries. */
function strangers(first: RunSettings, second: RunSettings): string[] {
  const surplus = new Map<string, number>();
  for (const { hash } of first.entries) surplus.set(hash, (surplus.get(hash) ?? 0) + 1);
  for (const { hash } of second.entries) surplus.set(hash, (surplus.get(hash) ?? 0) - 1);
  return [...surplus].flatMap(([hash, count]) => new Array<string>(Math.abs(count)).fill(hash));
}

export function pairEntries(runs: Pair<StoredRun>, names: readonly string[]): Pair<EntryResult>[] {
  if (names.length > 2) throw new InputError("name one entry, or one for each run.");
  const pairs: Pair<EntryResult>[] =
    names.length === 0
      ? naturalPairs(runs)
      : [[entryIn(runs[0], names[0]), entryIn(runs[1], names[1] ?? names[0])]];
  if (pairs.length === 0) {
    const example = runs.map(({ result }) => quote(result.results[0].entry)).join(" ");
    throw refusal(runs, `no entry is in both. Name a pair, such as --entries ${example}.`);
  }
  const [first, second] = runs.map((run) => run.settings);
  const odd = first.sharedWorld ? strangers(first, second).sort().join() : "";
  if (odd === "") return pairs;
  const [inFirst, inSecond] = [first, second].map(
    ({ entries }) => new Map(entries.map(({ name, hash }) => [name, hash])),
  );
  const fair = pairs.filter(
    ([a, b]) => [inFirst.get(a.entry), inSecond.get(b.entry)].sort().join() === odd,
  );
  if (fair.length > 0) return fair;
  const why = "the entries share a world, and met other rivals in each run.";
  throw refusal(runs, `${why} Change one entry and keep the rest of the field.`);
}
