import type { Metric } from "./contest.ts";
import type { Verdict } from "./outcome.ts";

export interface Standing {
  readonly entry: string;
  readonly score: number;
  readonly verdicts: readonly Verdict[];
  /** The mean of each of the contest's metrics. */
  readonly metrics: Readonly<Record<string, number | null>>;
}

function hasFailed({ score, verdicts }: Standing): boolean {
  return score === 0 && !verdicts.includes("ok");
}

/** What is compared, in order; higher is better. */
function merits(standing: Standing, metrics: readonly Metric[]): number[] {
  const tieBreakers = metrics.flatMap(({ name, breaksTies }) => {
    if (!breaksTies) return [];
    const value = standing.metrics[name];
    if (value === null) return [Number.NEGATIVE_INFINITY];
    return [breaksTies === "higher" ? value : -value];
  });
  return hasFailed(standing) ? [0] : [1, standing.score, ...tieBreakers];
}

function compare(a: readonly number[], b: readonly number[]): number {
  const differing = a.findIndex((merit, i) => merit !== b[i]);
  return differing < 0 ? 0 : Math.sign(b[differing] - a[differing]);
}

/** Best first. Equals share a rank (1, 1, 3) and are listed by name. */
export function rank<Item extends Standing>(
  standings: readonly Item[],
  metrics: readonly Metric[] = [],
): (Item & { readonly rank: number })[] {
  const sorted = standings
    .map((standing) => ({ standing, merit: merits(standing, metrics) }))
    .sort((a, b) => compare(a.merit, b.merit) || (a.standing.entry < b.standing.entry ? -1 : 1));
  let place = 1;
  return sorted.map(({ standing, merit }, i) => {
    if (i > 0 && compare(sorted[i - 1].merit, merit) !== 0) place = i + 1;
    return { ...standing, rank: place };
  });
}

export function describeTieRule(metrics: readonly Metric[] = []): string {
  const breakers = metrics.filter((metric) => metric.breaksTies);
  if (breakers.length === 0) return "Equal scores share a rank.";
  const order = breakers.map(({ name, breaksTies }) => `${breaksTies} ${name}`).join(", then ");
  return `Between equal scores, ${order} wins; equals share a rank.`;
}
