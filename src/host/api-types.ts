// What the JSON API and the library return. Times are ISO 8601, in the contest's zone.
import type { GivenOptions } from "../core/options.ts";
import type { Verdict } from "../core/outcome.ts";
import type { Interval } from "../core/statistics.ts";
import type { EntrySort } from "../core/terms.ts";

export interface ContestInfo {
  readonly version: 1;
  readonly contest: string;
  readonly title: string;
  readonly notice: string;
  readonly phase: "open" | "closed" | "published";
  readonly deadline: string | null;
  readonly timeZone: string;
  readonly registration: "open" | "roster";
  /** The SHA-256 of the seed of the finals. */
  readonly seedHash: string;
  readonly options: GivenOptions;
  readonly practice: { readonly seed: string; readonly trials: number };
  /** Valid submissions for each entrant; `null` is no limit. */
  readonly submissions: number | null;
  readonly accept: readonly EntrySort[];
  readonly kinds: readonly string[];
  /** Each of these three is empty where the contest has none. */
  readonly paper: string;
  readonly mark: string;
  readonly consent: string;
  readonly mostBytes: Readonly<Record<"entry" | "paper" | "container", number>>;
}

export interface Practice {
  readonly score: number;
  readonly interval: Interval | null;
  readonly seconds?: number;
  readonly remarks: readonly string[];
  readonly instances: readonly {
    readonly name: string;
    readonly score: number;
    readonly verdict: Verdict;
    readonly reason?: string;
  }[];
}

export interface Receipt {
  readonly receipt: string;
  readonly receivedAt: string;
  readonly file: string;
  readonly sha256: string;
  readonly paperSha256: string | null;
  readonly kind: string | null;
  /** `received` until it has been checked. A rejected submission uses up and replaces nothing. */
  readonly state: "received" | "accepted" | "rejected";
  /** Why it was rejected, or what the check noticed. */
  readonly messages: string | null;
  /** Whether it uses one of the entrant's submissions. */
  readonly charged: boolean;
  /** The host failed to check or play it, and will try again. */
  readonly delayed: boolean;
  readonly practice: Practice | null;
}

/** What an entry printed in practice, by instance, and under `build` its compiler's messages. */
export type Logs = Readonly<Record<string, string>>;

export interface EntrantStatus {
  readonly name: string;
  readonly deadline: string | null;
  /** Why no submission would be taken now. */
  readonly barred: string | null;
  readonly submissionsLeft: number | null;
  /** Whether their entry may be published even if it does not win. */
  readonly shares: boolean;
  /** The receipt of the submission that goes to the finals. */
  readonly counting: string | null;
  /** Newest first. */
  readonly submissions: readonly Receipt[];
}

export interface Standing {
  readonly rank: number;
  readonly entrant: string;
  readonly score: number;
  readonly interval: Interval | null;
  /** Instances whose verdict is not `ok`. */
  readonly faults: number;
  readonly seconds?: number;
  readonly mark?: number | null;
}

export interface Board {
  readonly name: string;
  /** Too small to count under the contest's rules. */
  readonly practice: boolean;
  readonly standings: readonly Standing[];
}

export interface Results {
  readonly version: 1;
  readonly contest: string;
  readonly seed: string;
  readonly seedHash: string;
  readonly options: GivenOptions;
  readonly instances: readonly string[];
  readonly dropped: readonly string[];
  readonly tieRule: string;
  /** The first holds every entrant. */
  readonly divisions: readonly Board[];
}
