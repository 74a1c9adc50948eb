import type { Random } from "../core/random.ts";

/** Three sets that share no instance. Selection sees the first, and the hall of fame the second. */
export type InstanceSet = "training" | "validation" | "test";

/** What some genomes are to be scored on. */
export interface Trials<Genome> {
  readonly set: InstanceSet;
  /** Numbers within the set. A problem turns each into an instance, always the same one. */
  readonly instances: readonly number[];
  /** Which island asks, from 0, so that islands can be graded differently. Only in training. */
  readonly island?: number;
  /** Past champions, oldest first, in a problem that co-evolves. */
  readonly archive: readonly Genome[];
}

/** A representation and its fitness. A genome must survive JSON, and is never changed in place. */
export interface Problem<Genome> {
  create(random: Random): Genome;
  /** A child of `parent`, by mutation or by crossing it with `mate`. */
  vary(parent: Genome, mate: Genome, random: Random): Genome;
  /** For each genome, a score on each instance. Higher is better. Equal calls give equal scores. */
  evaluate(genomes: readonly Genome[], trials: Trials<Genome>): number[][];
  /** Whether a score depends on the other genomes, so that an old one cannot be trusted. */
  readonly coevolves?: boolean;
  /** More columns for the logbook, about the champion. */
  measure?(genome: Genome): Readonly<Record<string, number>>;
}

export interface Scored<Genome> {
  readonly genome: Genome;
  readonly scores: readonly number[];
}

export function range(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => first + i);
}

/** The first of each group of items whose genomes are equal. */
export function distinct<Item>(items: readonly Item[], genomeOf: (item: Item) => unknown): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(JSON.stringify(genomeOf(item))).size);
}

/** Calls `evaluate`, and refuses an answer that would quietly corrupt the ranking. */
export function score<Genome>(
  problem: Problem<Genome>,
  genomes: readonly Genome[],
  trials: Trials<Genome>,
): number[][] {
  const scores = problem.evaluate(genomes, trials);
  const isWhole = (row: number[]) =>
    row?.length === trials.instances.length && row.every(Number.isFinite);
  if (scores.length === genomes.length && scores.every(isWhole)) return scores;
  throw new TypeError("evaluate must give each genome one finite score for each instance.");
}
