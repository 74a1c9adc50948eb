// What a page knows of a run. Each resource is JSON under a key, fetched or embedded in the page.
import type { Curve } from "../core/drawing/curves.ts";
import type { RecordedEntry } from "../core/drawing/replay.ts";
import type { GivenOptions } from "../core/options.ts";
import type { Outcome, Verdict } from "../core/outcome.ts";
import type { Interval } from "../core/statistics.ts";

export interface BoardRow {
  readonly rank: number;
  readonly entry: string;
  readonly score: number;
  readonly interval: Interval | null;
  /** The number of instances whose verdict is not `ok`. */
  readonly faults: number;
}

export interface Board {
  readonly name: string;
  readonly practice: boolean;
  readonly rows: readonly BoardRow[];
}

export interface RunFront {
  readonly kind: "run";
  readonly contest: string;
  /** What an instance is called. */
  readonly noun: string;
  /** Left out of a page that is restricted to some entries. */
  readonly seed?: string;
  readonly options: GivenOptions;
  readonly instances: readonly string[];
  readonly boards: readonly Board[];
  readonly tieRule: string;
}

export interface TrainingFront {
  readonly kind: "training";
  readonly contest: string;
  readonly method: string;
  readonly seed: string;
  readonly evaluations: number;
  readonly curves: readonly Curve[];
}

export interface EntrySheet {
  readonly scores: readonly number[];
  readonly verdicts: readonly Verdict[];
  readonly metrics: Readonly<Record<string, number>>;
  readonly remarks: readonly string[];
  readonly buildLog?: string;
}

export interface RoundSheet {
  readonly worldSeed: string;
  readonly generated?: { readonly seed: string; readonly index: number };
  /** Which given instance it plays. */
  readonly given?: number;
}

/** Keyed by the places of a board, a row of it, a round or a given instance. */
export interface Resources {
  front(): RunFront | TrainingFront;
  entry(board: number, row: number): EntrySheet;
  curves(board: number, row: number): readonly Curve[];
  /** The board's mean score on each instance. */
  means(board: number): readonly number[];
  /** What the score and the verdict leave out, if anything. */
  match(board: number, row: number, round: number): Partial<Outcome> | null;
  /** Who plays in a world of the board's: everyone if they share it, and otherwise `null`. */
  field(board: number): readonly RecordedEntry[] | "withheld" | null;
  player(board: number, row: number): RecordedEntry;
  round(round: number): RoundSheet;
  instance(given: number): readonly (string | null)[];
}

export type ResourceKey = {
  [Name in keyof Resources]: readonly [Name, ...Parameters<Resources[Name]>];
}[keyof Resources];

export type Load = <Name extends keyof Resources>(
  name: Name,
  ...places: Parameters<Resources[Name]>
) => Promise<ReturnType<Resources[Name]>>;

/** A folder, as a page sees it. */
export interface Source {
  readonly title: string;
  /** `undefined` for a key that names nothing. */
  get(key: string): unknown;
  /** Every key, for a page that must work on its own. */
  keys(): Iterable<ResourceKey>;
}

export interface Choice {
  readonly board: number;
  readonly row: number;
  readonly round: number;
}
