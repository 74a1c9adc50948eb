import type { Entry } from "../entry.ts";
import type { Outcome } from "../outcome.ts";
import type { Random } from "../random.ts";
import type { Panel } from "./picture.ts";

/** An entry as a replay knows it: with its data, such as a gene, but never its code. */
export interface RecordedEntry {
  readonly name: string;
  readonly data?: unknown;
}

export function recordedEntry({ name, program }: Entry): RecordedEntry {
  return program.kind === "data" ? { name, data: program.data } : { name };
}

/** A match as a run keeps it. */
export interface RecordedMatch<Options, Instance, Detail> {
  readonly options: Options;
  readonly instance: Instance;
  /** The world's stream from its start, as `play` had it. */
  readonly world: Random;
  /** A whole division in a shared world, and otherwise one entry. */
  readonly entries: readonly RecordedEntry[];
  /** Which of `entries` is being watched, and its outcome. */
  readonly watched: number;
  readonly outcome: Outcome<Detail>;
}

/** Something to watch, frame by frame. */
export interface Film {
  /** Frame 0 is before the first move. */
  readonly lastFrame: number;
  readonly framesPerSecond: number;
  /** The last frame of each year or episode. Fast play shows only these. */
  readonly chapters?: readonly number[];
  /** Parts of the match, of which the viewer may pick one to follow. */
  readonly subjects?: { readonly noun: string; readonly names: readonly string[] };
  caption(frame: number): string;
  panels(frame: number, subject?: number): Panel[];
}

export interface Replay extends Film {
  /** What the rules give the watched entry for the record; absent if the record is cut short. */
  readonly score: number | undefined;
  /** Those of the contest's metrics that the record decides too. */
  readonly metrics?: Readonly<Record<string, number>>;
}

/** How a contest is shown. It runs in a browser, and never runs an entry's own code. */
export interface Drawing<Options, Instance, Detail> {
  /** Throws an `InputError` if the rules could not have produced the record. */
  replay(match: RecordedMatch<Options, Instance, Detail>): Replay;
  /** Lets the viewer type an entry and watch it on its own. */
  readonly playground?: {
    readonly title: string;
    readonly label: string;
    /** What the box holds at first, given the data of the watched entry if the page has it. */
    text(data: unknown): string;
    /** Throws an `InputError` if the text is no entry. */
    film(text: string, options: Options): Film;
  };
}
