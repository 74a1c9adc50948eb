import type { EntryReport } from "../../core/contest.ts";
import { plural } from "../../core/errors.ts";
import type { Outcome } from "../../core/outcome.ts";
import { mean, quantile, sum } from "../../core/statistics.ts";
import type { Cause, Obstacle } from "./obstacles.ts";
import type { IntentionsDetail } from "./play.ts";

/** The terminal gets this many of each; the report's data has them all. */
const MOST_INSTANCES_SHOWN = 20;
const MOST_MISSES_SHOWN = 5;

function describeCause(cause: Cause): string {
  if (cause.by === "start") return "false from the start";
  const culprit = cause.by === "world" ? "an outside change" : `${cause.action} of ${cause.goal}`;
  return `undone by ${culprit} at tick ${cause.tick}`;
}

export function describeObstacle(obstacle: Obstacle): string {
  switch (obstacle.status) {
    case "not-arrived":
      return "had not arrived";
    case "unfinished":
      return `could still move, at ${obstacle.step}`;
    case "no-plan":
      return `has no plan left for ${obstacle.step}`;
    case "blocked":
      return `needs ${obstacle.literal} at ${obstacle.step}, ${describeCause(obstacle.cause)}`;
  }
}

function timeStatistics(microseconds: readonly number[]) {
  if (microseconds.length === 0) return null;
  const sorted = new Float64Array(microseconds).sort().map((time) => time / 1000);
  return {
    mean: mean(sorted),
    median: quantile(sorted, 0.5),
    p99: quantile(sorted, 0.99),
    max: quantile(sorted, 1),
  };
}

export function report(
  played: readonly { instance: string; outcome: Outcome<IntentionsDetail> }[],
): EntryReport {
  const instances = played.map(({ instance, outcome: { score, detail } }) => ({
    instance,
    achieved: score,
    goals: detail?.goals ?? null,
    missed: detail?.missed ?? [],
  }));
  const times = played.flatMap(({ outcome }) => outcome.detail?.decisionMicroseconds ?? []);
  const decisionMilliseconds = timeStatistics(times);
  const average = mean(instances.map(({ achieved }) => achieved));
  const misses = instances.flatMap(({ instance, missed }) =>
    missed.map((obstacle) => ({ instance, obstacle })),
  );

  const tallies = instances
    .slice(0, MOST_INSTANCES_SHOWN)
    .map(({ achieved, goals }) => `${achieved}/${goals ?? "?"}`);
  const more = instances.length > tallies.length ? " …" : "";
  const lines = [`goals: ${tallies.join(" ")}${more}, average ${average.toFixed(2)}`];
  if (decisionMilliseconds) {
    const figures = Object.entries(decisionMilliseconds).map(
      ([name, time]) => `${name} ${time.toFixed(3)}`,
    );
    lines.push(`${plural(times.length, "decision")}, in ms: ${figures.join(", ")}`);
  }
  for (const { instance, obstacle } of misses.slice(0, MOST_MISSES_SHOWN)) {
    // Names come from the forest's file, and must not be able to steer the terminal.
    lines.push(
      `${instance}: ${obstacle.goal} ${describeObstacle(obstacle)}`.replace(/\p{Cc}/gu, " "),
    );
  }
  if (misses.length > MOST_MISSES_SHOWN) {
    lines.push(`${plural(misses.length, "missed goal")} in all; --json explains each`);
  }
  const cpuSeconds = sum(times) / 1e6;
  return {
    lines,
    data: {
      average,
      missed: misses.length,
      decisions: times.length,
      cpuSeconds,
      decisionMilliseconds,
      instances,
    },
  };
}
