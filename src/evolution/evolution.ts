import { mean, sum } from "../core/statistics.ts";
import { distinct, type InstanceSet, type Problem, range, type Scored } from "./problem.ts";
import { byMeanScore } from "./race.ts";
import type { EvolutionSettings } from "./settings.ts";
import type { Bred, Task } from "./tasks.ts";

/** Written at each validation. `best` and `mean` are training fitness. */
export interface LogbookRow extends Readonly<Record<string, number>> {
  readonly evaluations: number;
  readonly generation: number;
  readonly best: number;
  readonly mean: number;
  /** The champion's mean on the validation instances. */
  readonly validation: number;
}

/** A run between two generations. It survives JSON, and is all that a resumed run needs. */
export interface EvolutionState<Genome> {
  readonly generation: number;
  readonly evaluations: number;
  readonly islands: readonly (readonly Genome[])[];
  /** With their validation scores, best first. */
  readonly hall: readonly Scored<Genome>[];
  readonly archive: readonly Genome[];
  readonly logbook: readonly LogbookRow[];
}

export const START: EvolutionState<never> = {
  generation: 0,
  evaluations: 0,
  islands: [],
  hall: [],
  archive: [],
  logbook: [],
};

/** Gives what `perform` gives for the task, wherever it is run. */
export type Delegate<Genome> = (task: Task<Genome>) => Promise<unknown>;

const LARGEST_ARCHIVE = 64;
/** Fixed, not set by the number of workers, so that results do not depend on that. */
const INSTANCES_A_TASK = 25;
/** The final choice is made on this many times the usual validation instances, all of them new. */
export const PLAY_OFF_FACTOR = 3;

/** The steps of a run. Each maps a state to the next, and changes nothing. */
export class Evolution<Genome> {
  private readonly problem: Problem<Genome>;
  private readonly settings: EvolutionSettings;
  private readonly seed: string;
  private readonly delegate: Delegate<Genome>;

  constructor(
    problem: Problem<Genome>,
    settings: EvolutionSettings,
    seed: string,
    delegate: Delegate<Genome>,
  ) {
    this.problem = problem;
    this.settings = settings;
    this.seed = seed;
    this.delegate = delegate;
  }

  /** Plays one generation on every island. */
  async advance(state: EvolutionState<Genome>): Promise<EvolutionState<Genome>> {
    const { seed, settings } = this;
    const { generation, archive } = state;
    const bred = (await Promise.all(
      range(0, settings.islands).map((island) => {
        const population = state.islands[island] ?? [];
        const place = { generation, island, population, archive };
        return this.delegate({ kind: "breed", seed, settings, ...place });
      }),
    )) as Bred<Genome>[];
    const islands = bred.map(({ population }) => population);
    const next = {
      ...state,
      generation: generation + 1,
      evaluations: state.evaluations + sum(bred.map(({ evaluations }) => evaluations)),
      islands: (generation + 1) % settings.migration === 0 ? migrate(islands) : islands,
    };
    return generation % settings.interval === 0 ? this.validate(next, bred) : next;
  }

  /** Picks the champion from the hall in a play-off, and scores it on the test instances. */
  async conclude({ hall, archive }: EvolutionState<Genome>): Promise<Scored<Genome>> {
    const { validation, test } = this.settings;
    const finalists = hall.map(({ genome }) => genome);
    const playOff = range(validation, PLAY_OFF_FACTOR * validation);
    const [{ genome }] = byMeanScore(await this.score(finalists, "validation", playOff, archive));
    const [champion] = await this.score([genome], "test", range(0, test), archive);
    return champion;
  }

  /** Offers each island's winner a place in the hall of fame, and writes the logbook's row. */
  private async validate(
    state: EvolutionState<Genome>,
    bred: readonly Bred<Genome>[],
  ): Promise<EvolutionState<Genome>> {
    const { problem, settings } = this;
    const candidates = distinct(
      [...state.hall.map(({ genome }) => genome), ...bred.map(({ population }) => population[0])],
      (genome) => genome,
    );
    const kept = problem.coevolves ? [] : state.hall;
    const unscored = candidates.slice(kept.length);
    const instances = range(0, settings.validation);
    const scored = await this.score(unscored, "validation", instances, state.archive);
    const hall = byMeanScore([...kept, ...scored]).slice(0, settings.hall);
    const evaluations = state.evaluations + unscored.length * instances.length;
    const row = {
      evaluations,
      generation: state.generation,
      best: Math.max(...bred.map(({ best }) => best)),
      mean: mean(bred.map((island) => island.mean)),
      validation: mean(hall[0].scores),
      ...problem.measure?.(hall[0].genome),
    };
    const archive = problem.coevolves ? archived(state.archive, hall[0].genome) : [];
    return { ...state, evaluations, hall, archive, logbook: [...state.logbook, row] };
  }

  private async score(
    genomes: readonly Genome[],
    set: InstanceSet,
    all: readonly number[],
    archive: readonly Genome[],
  ): Promise<Scored<Genome>[]> {
    if (genomes.length === 0) return [];
    const parts = (await Promise.all(
      range(0, Math.ceil(all.length / INSTANCES_A_TASK)).map((part) => {
        const instances = all.slice(part * INSTANCES_A_TASK, (part + 1) * INSTANCES_A_TASK);
        return this.delegate({ kind: "score", genomes, trials: { set, instances, archive } });
      }),
    )) as number[][][];
    return genomes.map((genome, i) => ({ genome, scores: parts.flatMap((part) => part[i]) }));
  }
}

/** Each island's winner takes the place of a child on the next island of a ring. */
function migrate<Genome>(islands: readonly (readonly Genome[])[]): readonly (readonly Genome[])[] {
  if (islands.length === 1) return islands;
  return islands.map((population, i) => population.with(-1, islands[(i + 1) % islands.length][0]));
}

/** A full archive drops every other member, so that it still spans the whole run. */
function archived<Genome>(archive: readonly Genome[], champion: Genome): Genome[] {
  const kept = archive.length < LARGEST_ARCHIVE ? archive : archive.filter((_, i) => i % 2 === 1);
  return distinct([...kept, champion], (genome) => genome);
}
