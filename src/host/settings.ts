// What contest.yaml can say. The file's comments and its checks both come from this table.
import { IANAZone } from "luxon";
import type { Contest } from "../core/contest.ts";
import {
  choice,
  flag,
  type GivenOptions,
  integer,
  type Option,
  type OptionsOf,
} from "../core/options.ts";
import { ENTRY_SORTS, type EntrySort } from "../core/terms.ts";
import type { ContestInfo } from "./api-types.ts";
import { MEBIBYTE } from "./parcel.ts";

function text(fallback: string, help: string, expected = "text", test = (_: string) => true) {
  const parse = (given: string) => (test(given) ? given : undefined);
  return { help, default: fallback, expected, parse } satisfies Option<string>;
}

function playableSorts({ entryFormat, c, protocol }: Contest): EntrySort[] {
  const plays = { data: entryFormat, c, program: protocol, container: protocol };
  return ENTRY_SORTS.filter((sort) => plays[sort]);
}

const sortsIn = (list: string) => list.toLowerCase().split(/[\s,]+/) as EntrySort[];
const isOrigin = (url: string) => /^https?:\/\/[^/?#@\s]+\/?$/i.test(url) && URL.canParse(url);
const count = (fallback: number, help: string) => integer(fallback, { min: 1, max: 1e6 }, help);

export function settingSpecs(contest: Contest) {
  const { terms = {}, instances } = contest;
  const playable = playableSorts(contest);
  const nouns = `${instances?.noun ?? "trial"}s`;
  return {
    title: text(contest.summary.split(":")[0], "The heading of every page."),
    notice: text("", "A message from you on the front page."),
    "time-zone": text(
      "UTC",
      "The zone of the deadline, and of every time that is shown.",
      "a zone such as Europe/London",
      IANAZone.isValidZone,
    ),
    deadline: text("", "As in 2030-03-01 17:00. Without one, entry is open until you close it."),
    registration: choice(["open", "roster"], "open: anyone may register. roster: only your list."),
    url: text(
      "",
      "The portal's public address, when it is behind a TLS proxy.",
      "an address with no path, such as https://contest.example.org",
      (url) => url === "" || isOrigin(url),
    ),
    submissions: integer(
      terms.submissions ?? 0,
      { min: 0, max: 1e6 },
      "Valid submissions for each entrant, of which the last counts. 0 is no limit.",
    ),
    accept: text(
      (terms.accept ?? playable).join(", "),
      `The sorts of entry that are taken, out of: ${playable.join(", ")}.`,
      `some of ${playable.join(", ")}`,
      (list) => sortsIn(list).every((sort) => playable.includes(sort)),
    ),
    paper: text(terms.paper ?? "", 'What a PDF that comes with each entry describes. "" is none.'),
    mark: text(terms.mark ?? "", 'What you mark, from 0 to 100, beside performance. "" is none.'),
    consent: text(
      terms.consent ?? "",
      "What entrants must agree to. If there is any, winning entries are published.",
    ),
    "practice-trials": integer(
      Math.min(5, contest.trials),
      { min: 1, max: 1000 },
      `How many public ${nouns} each submission practises on.`,
    ),
    "practice-board": flag(true, "Whether entrants see each other's practice scores."),
    "final-trials": count(contest.trials, `How many unseen ${nouns} the finals generate.`),
    "final-instances": text(
      "",
      "A folder of instances of your own, each played once in the finals in place of those.",
      `left out, because ${contest.id} has no instance files`,
      (path) => path === "" || instances !== undefined,
    ),
    "entry-limit": integer(8, { min: 1, max: 64 }, "MiB in an entry, packed and unpacked."),
    "paper-limit": count(32, "MiB in a PDF."),
    "container-limit": count(1024, "MiB in a `docker save` archive."),
    "storage-limit": count(8192, "MiB in all of one entrant's uploads."),
    "entrant-limit": count(2000, "Entrants who may register themselves."),
    "uploads-per-hour": count(60, "For each entrant, valid or not."),
    "requests-per-minute": count(600, "For each token; an address with none has ten times this."),
  };
}

export type Settings = OptionsOf<ReturnType<typeof settingSpecs>> & {
  /** An id, or a module's path from the contest's folder. */
  readonly contest: string;
  /** The contest's own options, complete. */
  readonly options: GivenOptions;
};

export function acceptedSorts({ accept }: Settings): EntrySort[] {
  return sortsIn(accept);
}

/** The largest upload of each sort; 0 where none is taken. */
export function mostBytes(settings: Settings): ContestInfo["mostBytes"] {
  const takesImages = acceptedSorts(settings).includes("container");
  return {
    entry: settings["entry-limit"] * MEBIBYTE,
    paper: settings.paper ? settings["paper-limit"] * MEBIBYTE : 0,
    container: takesImages ? settings["container-limit"] * MEBIBYTE : 0,
  };
}
