import type { Notify } from "../core/contest.ts";
import { InputError } from "../core/errors.ts";
import {
  type Interval,
  mean,
  meanInterval,
  standardError,
  studentBelow,
} from "../core/statistics.ts";
import type { EntryResult } from "../judge/results.ts";
import {
  checkSameRules,
  type Pair,
  pairEntries,
  type SharedInstance,
  scoreOn,
  sharedInstances,
} from "./pairing.ts";
import { StoredRun } from "./stored-run.ts";

export interface CompareRequest {
  /** Run folders. With only `first`, `entries` names two of its entries. */
  readonly first: string;
  readonly second?: string;
  /** An entry of both runs, or one of each. Otherwise entries are paired by name. */
  readonly entries?: readonly string[];
  readonly onNote?: Notify;
}

export interface Side {
  readonly entry: string;
  /** The mean of `scores`, which follow the comparison's `instances`. */
  readonly score: number;
  readonly scores: readonly number[];
  /** Where it scored more than the other, by the widest margin first. */
  readonly wins: readonly string[];
}

export interface PairedDifference {
  readonly first: Side;
  readonly second: Side;
  /** The mean of second minus first, with its 95% interval; `null` on a single instance. */
  readonly difference: number;
  readonly interval: Interval | null;
  /** The chance that the second's true mean is the higher, by Student's t on the differences. */
  readonly chanceOfImprovement: number | null;
  /** The share of the instances that the second wins, with a tie as half. */
  readonly winShare: number;
}

export interface Comparison {
  readonly contest: string;
  readonly instances: readonly string[];
  readonly pairs: readonly PairedDifference[];
}

function chanceAboveZero(differences: readonly number[]): number | null {
  if (differences.length < 2) return null;
  if (differences.every((difference) => difference === 0)) return 0.5;
  return studentBelow(mean(differences) / standardError(differences), differences.length - 1);
}

function differenceOf(pair: Pair<EntryResult>, shared: SharedInstance[]): PairedDifference {
  const scores = pair.map((result, side) =>
    shared.map(({ rounds }) => scoreOn(result, rounds[side])),
  );
  const differences = shared.map((_, i) => scores[1][i] - scores[0][i]);
  const [first, second] = [-1, 1].map((sign, side): Side => {
    const wins = [...differences.keys()]
      .filter((i) => sign * differences[i] > 0)
      .sort((a, b) => sign * (differences[b] - differences[a]))
      .map((i) => shared[i].name);
    return { entry: pair[side].entry, score: mean(scores[side]), scores: scores[side], wins };
  });
  return {
    first,
    second,
    difference: mean(differences),
    interval: meanInterval(differences),
    chanceOfImprovement: chanceAboveZero(differences),
    winShare: 0.5 + (second.wins.length - first.wins.length) / (2 * shared.length),
  };
}

/** Holds two runs against each other on the instances that they share, or says why it cannot. */
export async function compare(request: CompareRequest): Promise<Comparison> {
  const { entries = [], onNote } = request;
  if (request.second === undefined && entries.length !== 2) {
    throw new InputError("give two runs, or one run and two of its entries with --entries.");
  }
  const first = new StoredRun(request.first);
  const second = request.second === undefined ? first : new StoredRun(request.second);
  const runs = [first, second] as const;
  checkSameRules(runs);
  const shared = sharedInstances(runs);
  const pairs = pairEntries(runs, entries).map((pair) => differenceOf(pair, shared));
  if (first.settings.seed !== second.settings.seed) {
    onNote?.("The seeds differ, so the luck does too. One seed would give a narrower interval.");
  }
  const used = shared.length * shared[0].rounds[0].length;
  for (const { path, result } of runs) {
    const played = result.instances.length;
    if (played > used) onNote?.(`${path}: ${played - used} of ${played} scores have no partner.`);
  }
  return { contest: first.settings.contest, instances: shared.map(({ name }) => name), pairs };
}
