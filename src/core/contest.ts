import type { Drawing } from "./drawing/replay.ts";
import type { Entry, Program } from "./entry.ts";
import type { Host } from "./host.ts";
import type { OptionSpecs, OptionsOf } from "./options.ts";
import type { Outcome } from "./outcome.ts";
import type { ProtocolSupport } from "./protocol.ts";
import type { Random } from "./random.ts";
import type { Terms } from "./terms.ts";
import type { Trainer } from "./trainer.ts";

/** A file already decoded, with `\n` line ends. */
export interface TextFile {
  readonly path: string;
  readonly text: string;
}

/** Tells the user something that is no error. */
export type Notify = (message: string) => void;

export interface Builtin {
  readonly summary: string;
  readonly parameters?: OptionSpecs;
  /** A file, relative to the package, whose first entry this is. Otherwise `play` supplies it. */
  readonly file?: string;
}

/** Entries that are data, not code: genes, trained models. */
export interface EntryFormat {
  /** In lower case, with the dot. */
  readonly endings: readonly string[];
  /** Matches an entry short enough to be typed in place of a file's name. */
  readonly literal?: RegExp;
  /** An entry without a name is named after its file. */
  read(file: TextFile, notify: Notify): { readonly name?: string; readonly data: unknown }[];
}

/** Entries written in C, which are compiled to WebAssembly. */
export interface CInterface {
  /** The declaration of the function that an entry defines, for error messages. */
  readonly prototype: string;
  /** C source that is linked with every entry and exports what `play` calls. */
  readonly adapter: string;
}

/** An instance is plain data, typed arrays allowed, and is never changed by play. */
export interface InstanceFormat<Options, Instance> {
  /** What one is called; generated ones are `map0001` and so on. */
  readonly noun: string;
  /** The files of one instance, which share a name and differ by ending. The first is required. */
  readonly files: readonly { readonly ending: string; readonly optional?: boolean }[];
  /** `files` follows the order above. Throws an `InputError` if they cannot be played. */
  read(files: readonly (TextFile | undefined)[], options: Options): Instance;
  /** The texts from which `read` gives the same instance back. */
  write(instance: Instance): (string | undefined)[];
  generate(options: Options, random: Random, index: number): Instance;
}

/** Entries that play together in one world and are ranked against each other. */
export interface Division {
  readonly name: string;
  readonly entries: readonly Entry[];
  /** Too small to count under the contest's rules. */
  readonly practice: boolean;
}

export interface Match<Options, Instance> {
  readonly options: Options;
  /** `undefined` in a contest without instances. */
  readonly instance: Instance;
  /** A whole division in a contest that has them, and otherwise one entry. */
  readonly programs: readonly Program[];
  /** The world's stream: the same for every entry, and never shown to one. */
  readonly world: Random;
  /** The entry's stream, from which the world's cannot be worked out. */
  readonly agent: Random;
  /** Whether the run is being kept, so that what only a replay needs is worth recording. */
  readonly recording: boolean;
}

/** A figure that every outcome carries beside its score. Results give its mean under `name`. */
export interface Metric {
  readonly name: string;
  /** Which value wins between equal scores, if this metric breaks ties. */
  readonly breaksTies?: "lower" | "higher";
}

/** What a contest has to add about one entry's whole run. */
export interface EntryReport {
  /** Printed under the table. */
  readonly lines: readonly string[];
  /** The same facts for programs: `report` in the entry's result. */
  readonly data: unknown;
}

export interface Contest<
  Specs extends OptionSpecs = OptionSpecs,
  Instance = unknown,
  Detail = unknown,
> {
  readonly id: string;
  readonly summary: string;
  readonly options: Specs;
  /** The official number of generated instances or independent runs. */
  readonly trials: number;
  readonly builtins: { readonly best: Builtin } & Readonly<Record<string, Builtin>>;
  readonly entryFormat?: EntryFormat;
  readonly c?: CInterface;
  readonly protocol?: ProtocolSupport;
  readonly instances?: InstanceFormat<OptionsOf<Specs>, Instance>;
  readonly metrics?: readonly Metric[];
  readonly trainer?: Trainer<OptionsOf<Specs>>;
  readonly terms?: Terms;
  /** Only for a contest whose entries share a world. The first division holds every entry. */
  divisions?(entries: readonly Entry[], notify: Notify): Division[];
  /** One outcome a program. The same match gives the same scores, time-outs aside. */
  play(
    match: Match<OptionsOf<Specs>, Instance>,
    host: Host,
  ): Outcome<Detail>[] | Promise<Outcome<Detail>[]>;
  report?(played: readonly { instance: string; outcome: Outcome<Detail> }[]): EntryReport;
  /** Loads what replays and draws a recorded match, which judging does not need. */
  drawing?(): Promise<{ readonly default: Drawing<OptionsOf<Specs>, Instance, Detail> }>;
  /** Draws, in plain text, what one entry does on its own. */
  trace?(program: Program, options: OptionsOf<Specs>): string;
}

/** Contests whose ids follow a pattern, such as one environment at any size. */
export interface ContestFamily {
  /** The ids that are listed; `create` may accept more. */
  readonly ids: readonly string[];
  /** `undefined` for an id of another family, and an `InputError` for an impossible size. */
  create(id: string): Contest | undefined;
}

/** Lets TypeScript work out the types of the options and the instance. */
export function defineContest<Specs extends OptionSpecs, Instance = undefined, Detail = undefined>(
  contest: Contest<Specs, Instance, Detail>,
): Contest<Specs, Instance, Detail> {
  return contest;
}
