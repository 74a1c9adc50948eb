import { columns } from "../../core/columns.ts";
import type { Contest } from "../../core/contest.ts";
import { plural } from "../../core/errors.ts";
import { formatNumber, scoreDigits } from "../../core/format.ts";
import { describeTieRule } from "../../core/ranking.ts";
import type { EntryFailure, EntryResult, RunResult } from "../../judge/results.ts";
import { indent } from "./terminal.ts";

const LOG_LINES_SHOWN = 5;

function verdictSummary({ verdicts }: EntryResult): string {
  const faults = [...new Set(verdicts)].filter((verdict) => verdict !== "ok");
  const count = (fault: string) => verdicts.filter((verdict) => verdict === fault).length;
  return faults.map((fault) => `${fault} ${count(fault)}/${verdicts.length}`).join(", ") || "ok";
}

function table(contest: Contest, results: readonly EntryResult[]): string {
  const metrics = (contest.metrics ?? [])
    .map(({ name }) => name)
    .filter((name) => results.some((result) => result[name] !== null));
  const digits = scoreDigits(results.map((result) => result.score));
  const rows = results.map((result) => [
    String(result.rank),
    result.entry,
    result.score.toFixed(digits),
    result.interval?.map((end) => end.toFixed(digits)).join(" to ") ?? "-",
    ...metrics.map((name) => formatNumber(result[name] as number | null)),
    verdictSummary(result),
  ]);
  const header = ["rank", "entry", "score", "95% interval", ...metrics, "verdict"];
  return columns([header, ...rows], [0, 2, 3, ...metrics.map((_, i) => 4 + i)]);
}

/** Gives the command that reproduces a failure. */
type Reproduce = (failure: EntryFailure) => string;

function describeFailure(entry: string, failure: EntryFailure, reproduce?: Reproduce): string {
  const { verdict, instance, reason, exchange, log } = failure;
  const hasPlayed = verdict !== "compile-error";
  const where = (hasPlayed ? ` on ${instance}` : "") + (exchange ? `, step ${exchange.step}` : "");
  const tail = log?.trimEnd().split("\n").slice(-LOG_LINES_SHOWN) ?? [];
  const facts = [
    ...(exchange
      ? [
          ["message", exchange.message],
          ["reply", exchange.reply ?? "(none)"],
        ]
      : []),
    ...tail.map((line, i) => [i === 0 ? "log" : "", line]),
    ...(hasPlayed && reproduce ? [["reproduce", reproduce(failure)]] : []),
  ];
  return `${entry}: ${verdict}${where}${reason ? `: ${reason}` : ""}\n${indent(columns(facts))}`.trimEnd();
}

function remarks(
  { entry, failure, remarks: lines = [] }: EntryResult,
  reproduce?: Reproduce,
): string[] {
  return [
    ...(failure ? [describeFailure(entry, failure, reproduce)] : []),
    ...(lines.length > 0 ? [`${entry}\n${indent(lines.join("\n"))}`] : []),
  ];
}

export function formatResults(contest: Contest, run: RunResult, reproduce?: Reproduce): string {
  const played = plural(run.instances.length, contest.instances?.noun ?? "trial");
  const changed = Object.entries(run.options)
    .filter(([key, value]) => value !== contest.options[key].default)
    .map(([key, value]) => `${key}=${value}`);
  const heading = [`${run.contest}: ${played}`, `seed ${run.seed}`, ...changed].join(", ");
  const practice = run.practice
    ? "\nPractice only: the field is too small for an official contest."
    : "";
  return [
    heading + practice,
    (run.divisions.length > 0 ? "Division: all\n" : "") + table(contest, run.results),
    ...run.divisions.map(({ name, results }) => `Division: ${name}\n${table(contest, results)}`),
    ...run.results.flatMap((result) => remarks(result, reproduce)),
    describeTieRule(contest.metrics),
  ].join("\n\n");
}
