import { mean } from "../core/statistics.ts";
import { range, type Scored } from "./problem.ts";
import type { EvolutionSettings } from "./settings.ts";

type Schedule = Pick<EvolutionSettings, "trials" | "rounds" | "cut">;

/** How many instances a finalist plays. */
export function raceLength({ trials, rounds }: Schedule): number {
  return trials * (2 ** rounds - 1);
}

export function byMeanScore<Genome>(scored: readonly Scored<Genome>[]): Scored<Genome>[] {
  return scored.toSorted((a, b) => mean(b.scores) - mean(a.scores));
}

/**
 * Ranks genomes, best first, by successive halving: after each round the best few play twice
 * as many new instances. A clear loser so costs one round, and the close leaders get the trials.
 */
export function race<Genome>(
  genomes: readonly Genome[],
  { trials, rounds, cut }: Schedule,
  firstInstance: number,
  play: (genomes: readonly Genome[], instances: readonly number[]) => number[][],
): Scored<Genome>[] {
  let field: Scored<Genome>[] = genomes.map((genome) => ({ genome, scores: [] }));
  let beaten: Scored<Genome>[] = [];
  for (let round = 0; round < rounds; round++) {
    const instances = range(firstInstance + field[0].scores.length, trials << round);
    const played = play(
      field.map(({ genome }) => genome),
      instances,
    );
    const ranked = byMeanScore(
      field.map(({ genome, scores }, i) => ({ genome, scores: [...scores, ...played[i]] })),
    );
    field = ranked.slice(0, Math.ceil(ranked.length / cut));
    beaten = [...ranked.slice(field.length), ...beaten];
  }
  return [...field, ...beaten];
}
