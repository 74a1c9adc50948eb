import type { Outcome } from "../../core/outcome.ts";
import { toCsv } from "../../files/csv.ts";
import type { Fixture, RunPlan } from "../plan.ts";

function metricNames({ contest }: RunPlan): string[] {
  return (contest.metrics ?? []).map(({ name }) => name);
}

export function scoresHeader(plan: RunPlan): string {
  return toCsv([
    ["division", "entry", "instance", "score", "verdict", ...metricNames(plan), "reason"],
  ]);
}

export function scoresRows(
  plan: RunPlan,
  played: readonly (readonly [Fixture, readonly Outcome[]])[],
): string {
  const names = metricNames(plan);
  return toCsv(
    played.flatMap(([{ division, entries, round }, outcomes]) =>
      outcomes.map(({ score, verdict, metrics, reason }, i) => [
        division.name,
        entries[i].name,
        round.name,
        score,
        verdict,
        ...names.map((name) => metrics?.[name]),
        reason,
      ]),
    ),
  );
}
