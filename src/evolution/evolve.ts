import { type GivenOptions, resolveOptions } from "../core/options.ts";
import type { Seed } from "../core/random.ts";
import { type Delegate, Evolution, type EvolutionState, START } from "./evolution.ts";
import type { Problem } from "./problem.ts";
import { type EvolutionSettings, evolutionParameters } from "./settings.ts";
import { perform } from "./tasks.ts";

export interface EvolveRequest<Genome> {
  readonly seed: Seed;
  /** The run ends with the first generation that reaches this many, earlier sittings included. */
  readonly evaluations: number;
  readonly settings?: Partial<EvolutionSettings>;
  /** A state of a run with the same problem, seed and settings, to carry on from. */
  readonly from?: EvolutionState<Genome>;
  /** Sees the state after each generation, and may end the run by answering `false`. */
  readonly onGeneration?: (state: EvolutionState<Genome>) => unknown;
  /** Runs `perform` somewhere else, such as on a pool of workers. */
  readonly delegate?: Delegate<Genome>;
}

export interface Evolved<Genome> {
  readonly champion: Genome;
  /** The champion's score on each test instance. */
  readonly testScores: readonly number[];
  readonly state: EvolutionState<Genome>;
}

/** Evolves a champion. The same seed and budget give the same one, resumed or not. */
export async function evolve<Genome>(
  problem: Problem<Genome>,
  request: EvolveRequest<Genome>,
): Promise<Evolved<Genome>> {
  const { seed, evaluations, onGeneration } = request;
  const given = (request.settings ?? {}) as GivenOptions;
  const settings = resolveOptions(evolutionParameters(), given, "evolution setting");
  const delegate = request.delegate ?? (async (task) => perform(problem, task));
  const evolution = new Evolution(problem, settings, String(seed), delegate);
  let state: EvolutionState<Genome> = request.from ?? START;
  while (state.generation === 0 || state.evaluations < evaluations) {
    state = await evolution.advance(state);
    if ((await onGeneration?.(state)) === false) break;
  }
  const { genome, scores } = await evolution.conclude(state);
  return { champion: genome, testScores: scores, state };
}
