import { describeTieRule } from "../../core/ranking.ts";
import { type Cell, toCsv } from "../../files/csv.ts";
import type { Results } from "../api-types.ts";
import { Refusal } from "../refusal.ts";
import { allEntrants } from "../store/entrants.ts";
import { type Final, type FinalPlan, isOutdated, lastFinal, needClosed } from "../store/finals.ts";
import { findSubmission, type Submission } from "../store/submissions.ts";
import type { Yard } from "../store/yard.ts";
import type { FinalOutcome } from "../work/judging.ts";

/** A finished run's results, with the marks as they stand. They hold the seed. */
export function resultsOfFinal(yard: Yard, final: Final): Results {
  const { options, dropped }: FinalPlan = JSON.parse(final.plan as string);
  const { instances, divisions }: FinalOutcome = JSON.parse(final.outcome as string);
  const marks = new Map(allEntrants(yard).map(({ name, mark }) => [name, mark]));
  return {
    version: 1,
    contest: yard.contest.id,
    seed: yard.fact("seed") as string,
    seedHash: yard.seedHash,
    options,
    instances,
    dropped,
    tieRule: describeTieRule(yard.contest.metrics),
    divisions: divisions.map((division) => ({
      ...division,
      standings: division.standings.map((standing) =>
        yard.settings.mark ? { ...standing, mark: marks.get(standing.entrant) } : standing,
      ),
    })),
  };
}

/** What is published is a copy, which later changes leave alone until it is published again. */
export function publish(yard: Yard): number {
  needClosed(yard);
  const final = lastFinal(yard);
  if (!final?.outcome) {
    throw new Refusal(
      409,
      final ? "the finals are still being judged." : "judge the finals first.",
    );
  }
  if (isOutdated(yard, final)) {
    throw new Refusal(409, "an entry or a setting has changed since the finals. Judge them again.");
  }
  yard.setFact("results", resultsOfFinal(yard, final));
  yard.setFact("published", final.serial);
  return final.serial;
}

export function publishedResults(yard: Yard): Results {
  const results = yard.fact("results");
  if (results) return results;
  throw new Refusal(404, "the results have not been published yet.");
}

export interface SharedEntry {
  readonly entrant: string;
  readonly submission: Submission;
}

/** The entries that may be published: of winners who consented, and of anybody who opts in. */
export function sharedEntries(yard: Yard, { divisions }: Results): SharedEntry[] {
  const sql = "SELECT plan FROM finals WHERE serial = ?";
  const { plan } = yard.db.one(sql, yard.fact("published") as number) as { plan: string };
  const winners = new Set(
    divisions
      .flatMap(({ practice, standings }) => (practice ? [] : standings))
      // Where everybody failed, nobody has won.
      .filter(({ rank, score, faults }) => rank === 1 && (score !== 0 || faults === 0))
      .map(({ entrant }) => entrant),
  );
  const sharers = new Set(allEntrants(yard).flatMap(({ name, shares }) => (shares ? [name] : [])));
  return (JSON.parse(plan) as FinalPlan).finalists
    .filter(({ name }) => winners.has(name) || sharers.has(name))
    .map(({ name, receipt }) => ({
      entrant: name,
      submission: findSubmission(yard, receipt) as Submission,
    }))
    .filter(({ entrant, submission }) => sharers.has(entrant) || submission.consent !== null);
}

export function resultsCsv({ divisions }: Results): string {
  const header = "division rank entrant score low high faults seconds mark".split(" ");
  const rows = divisions.flatMap(({ name, standings }) =>
    standings.map(({ rank, entrant, score, interval, faults, seconds, mark }): Cell[] => {
      return [name, rank, entrant, score, interval?.[0], interval?.[1], faults, seconds, mark];
    }),
  );
  return toCsv([header, ...rows]);
}
