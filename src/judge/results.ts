import type { Division } from "../core/contest.ts";
import type { Entry } from "../core/entry.ts";
import type { GivenOptions } from "../core/options.ts";
import type { Exchange, Outcome, Verdict } from "../core/outcome.ts";
import { rank } from "../core/ranking.ts";
import { type Interval, mean, meanInterval } from "../core/statistics.ts";
import type { Fixture, RunPlan } from "./plan.ts";

export interface EntryFailure {
  readonly instance: string;
  readonly verdict: Verdict;
  readonly reason?: string;
  readonly exchange?: Exchange;
  /** What to type to enter this entry again. */
  readonly source?: string;
  /** The end of what the entry printed. */
  readonly log?: string;
}

export interface EntryResult {
  readonly rank: number;
  readonly entry: string;
  /** The mean of `scores`. */
  readonly score: number;
  /** The 95% interval of the mean; `null` for a single score. */
  readonly interval: Interval | null;
  readonly scores: readonly number[];
  readonly verdicts: readonly Verdict[];
  /** The first instance whose verdict is not `ok`. */
  readonly failure?: EntryFailure;
  /** What the contest has to add, as data and as text. */
  readonly report?: unknown;
  readonly remarks?: readonly string[];
  /** The mean of each of the contest's metrics, such as `steps`. */
  readonly [metric: string]: unknown;
}

export interface DivisionResult {
  readonly name: string;
  /** Too small to count under the contest's rules. */
  readonly practice: boolean;
  readonly results: readonly EntryResult[];
}

export interface RunResult {
  readonly contest: string;
  readonly seed: string;
  readonly options: GivenOptions;
  /** What each of an entry's `scores` is for. */
  readonly instances: readonly string[];
  readonly practice: boolean;
  /** Every entry, in rank order. */
  readonly results: readonly EntryResult[];
  /** The divisions other than all, each played on its own. */
  readonly divisions: readonly DivisionResult[];
}

/** The outcomes of each fixture played so far, one an entry. */
export type Played = Map<Fixture, readonly Outcome[]>;

/** Repeats of an instance are not independent, so with several instances each counts once. */
function independentScores(
  { given, trials }: RunPlan,
  scores: readonly number[],
): readonly number[] {
  if (given.length < 2) return scores;
  return given.map((_, i) => mean(scores.slice(i * trials, (i + 1) * trials)));
}

/** Summed in ascending order, so that the same scores on other instances tie exactly. */
function orderlessMean(values: readonly number[]): number {
  return mean(Float64Array.from(values).sort());
}

function summarise(plan: RunPlan, entry: Entry, outcomes: readonly Outcome[]) {
  const { contest, rounds } = plan;
  const scores = outcomes.map((outcome) => outcome.score);
  const metrics = (contest.metrics ?? []).map(({ name }) => {
    const values = outcomes.flatMap((outcome) => outcome.metrics?.[name] ?? []);
    return [name, values.length > 0 ? orderlessMean(values) : null] as const;
  });
  const failed = outcomes.findIndex((outcome) => outcome.verdict !== "ok");
  const { verdict, reason, exchange, log } = outcomes[Math.max(failed, 0)];
  const report = contest.report?.(
    outcomes.map((outcome, i) => ({ instance: rounds[i].name, outcome })),
  );
  return {
    entry: entry.name,
    score: orderlessMean(scores),
    interval: meanInterval(independentScores(plan, scores)),
    metrics: Object.fromEntries(metrics),
    scores,
    verdicts: outcomes.map((outcome) => outcome.verdict),
    ...(failed >= 0 && {
      failure: {
        instance: rounds[failed].name,
        verdict,
        reason,
        exchange,
        source: entry.source,
        log,
      },
    }),
    ...(report && { report: report.data, remarks: report.lines }),
  };
}

function rankDivision(plan: RunPlan, played: Played, division: Division): DivisionResult {
  const outcomes = new Map(division.entries.map((entry) => [entry, [] as Outcome[]]));
  for (const fixture of plan.fixtures) {
    if (fixture.division !== division) continue;
    for (const [i, outcome] of (played.get(fixture) ?? []).entries()) {
      outcomes.get(fixture.entries[i])?.push(outcome);
    }
  }
  const standings = [...outcomes].map(([entry, own]) => summarise(plan, entry, own));
  const results = rank(standings, plan.contest.metrics).map(
    ({ rank, entry, score, interval, metrics, ...rest }) => ({
      rank,
      entry,
      score,
      interval,
      ...metrics,
      ...rest,
    }),
  );
  return { name: division.name, practice: division.practice, results };
}

/** Ranks a run whose every fixture has been played. */
export function resultsOf(plan: RunPlan, played: Played): RunResult {
  const [all, ...divisions] = plan.divisions.map((division) =>
    rankDivision(plan, played, division),
  );
  return {
    contest: plan.contest.id,
    seed: plan.seed,
    options: plan.options,
    instances: plan.rounds.map((round) => round.name),
    practice: all.practice,
    results: all.results,
    divisions,
  };
}

const LOG_TAIL_CHARACTERS = 1000;

/** An outcome as it is kept: the log lives in a file of its own, but for the end of a failure's. */
export function withoutLog({ log, ...outcome }: Outcome): Outcome {
  return log && outcome.verdict !== "ok"
    ? { ...outcome, log: log.slice(-LOG_TAIL_CHARACTERS) }
    : outcome;
}
