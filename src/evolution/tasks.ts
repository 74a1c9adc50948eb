// The work that may go to another process. A task is plain data, and its result depends on nothing else.
import { Random } from "../core/random.ts";
import { mean, sum } from "../core/statistics.ts";
import { distinct, type Problem, range, score, type Trials } from "./problem.ts";
import { race, raceLength } from "./race.ts";
import { lexicase, tournament } from "./selection.ts";
import type { EvolutionSettings } from "./settings.ts";

/** One generation on one island. */
export interface BreedTask<Genome> {
  readonly kind: "breed";
  readonly seed: string;
  readonly settings: EvolutionSettings;
  readonly generation: number;
  readonly island: number;
  /** Empty at first. */
  readonly population: readonly Genome[];
  readonly archive: readonly Genome[];
}

export interface Bred<Genome> {
  /** The next generation, which starts with this one's winner. */
  readonly population: readonly Genome[];
  readonly evaluations: number;
  /** The winner's training fitness, and the population's in the first round. */
  readonly best: number;
  readonly mean: number;
}

export interface ScoreTask<Genome> {
  readonly kind: "score";
  readonly genomes: readonly Genome[];
  readonly trials: Trials<Genome>;
}

export type Task<Genome> = BreedTask<Genome> | ScoreTask<Genome>;

/** The share of a population that lives on unchanged. It races again, so luck does not last. */
export const ELITE_SHARE = 1 / 12;
/** Tries at a child that is not in the population already. A small space may have none. */
const MOST_TRIES = 5;

function breed<Genome>(problem: Problem<Genome>, task: BreedTask<Genome>): Bred<Genome> {
  const { seed, settings, generation, island, archive } = task;
  // A stream for each task leaves no random state to save or to share between workers.
  const random = new Random(`${seed} ${generation} ${island}`);
  const genomes =
    generation > 0
      ? task.population
      : range(0, settings.population).map(() => problem.create(random));
  const ranked = race(genomes, settings, generation * raceLength(settings), (field, instances) =>
    score(problem, field, { set: "training", instances, island, archive }),
  );
  const select =
    settings.selection === "lexicase" ? lexicase(ranked) : tournament(ranked, settings.tournament);
  const elite = ranked.slice(0, Math.ceil(ELITE_SHARE * ranked.length));
  const population = distinct(elite, ({ genome }) => genome).map(({ genome }) => genome);
  const seen = new Set(population.map((genome) => JSON.stringify(genome)));
  for (let tries = 1; population.length < settings.population; tries++) {
    const child = problem.vary(select(random), select(random), random);
    const key = JSON.stringify(child);
    if (seen.has(key) && tries < MOST_TRIES) continue;
    seen.add(key);
    population.push(child);
    tries = 0;
  }
  return {
    population,
    evaluations: sum(ranked.map(({ scores }) => scores.length)),
    best: mean(ranked[0].scores),
    mean: mean(ranked.flatMap(({ scores }) => scores.slice(0, settings.trials))),
  };
}

export function perform<Genome>(
  problem: Problem<Genome>,
  task: Task<Genome>,
): Bred<Genome> | number[][] {
  return task.kind === "breed" ? breed(problem, task) : score(problem, task.genomes, task.trials);
}
