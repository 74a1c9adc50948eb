import type { Program } from "./entry.ts";

/** The sorts of entry that can be uploaded: the contest's own files, C, any language, an image. */
export const ENTRY_SORTS = ["data", "c", "program", "container"] as const;
export type EntrySort = (typeof ENTRY_SORTS)[number];

/** A contest's own conditions of entry, which are the defaults when it is hosted. */
export interface Terms {
  /** The Markdown page of the rules, relative to the package. */
  readonly rules?: string;
  /** How many submissions an entrant has. The last one counts. */
  readonly submissions?: number;
  /** Every sort that the contest can play, if left out. */
  readonly accept?: readonly EntrySort[];
  /** What a PDF that must come with each entry describes. */
  readonly paper?: string;
  /** What the organiser marks, beside performance. */
  readonly mark?: string;
  /** What an entrant agrees to by entering. It lets a winning entry be published. */
  readonly consent?: string;
  /** The text of a first entry, in a contest whose entries are data. */
  readonly starter?: string;
  /** An entry file, relative to the package, that practice in a shared world is played against. */
  readonly rivals?: string;
  /** An entrant declares each entry to be of one of these kinds. */
  readonly kinds?: {
    readonly names: readonly string[];
    of(program: Program): string | undefined;
    declare(program: Program, kind: string): Program;
  };
  /** The seconds that an entry took, from its report's data. They are shown and never ranked. */
  seconds?(report: unknown): number;
}
