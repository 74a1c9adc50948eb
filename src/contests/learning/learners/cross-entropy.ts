// The cross-entropy method (Rubinstein) over linear policies: play a generation of random weights
// for one episode each, then draw the next generation from the best few.
import type { OptionsOf } from "../../../core/options.ts";
import type { Random } from "../../../core/random.ts";
import { mean } from "../../../core/statistics.ts";
import type { Observation, Spaces, Step } from "../environments/environment.ts";
import type { Given, Learner, Statistics } from "./learner.ts";
import type { LinearModel } from "./model.ts";
import { configure, count, share } from "./parameters.ts";

export const CROSS_ENTROPY_PARAMETERS = {
  population: count(40, "policies in a generation", 2),
  elite: share(0.2, "share of a generation that the next is drawn from"),
  noise: share(0.2, "least spread of a weight, which keeps the search alive"),
};

type Parameters = OptionsOf<typeof CROSS_ENTROPY_PARAMETERS>;

/** The first action with the highest sum. */
export function linearAction(weights: LinearModel["weights"], observation: Observation): number {
  let best = -Infinity;
  let chosen = 0;
  for (let action = 0; action < weights.length; action++) {
    const row = weights[action];
    let sum = row[0];
    for (let i = 1; i < row.length; i++) sum += row[i] * observation[i - 1];
    if (sum > best) {
      best = sum;
      chosen = action;
    }
  }
  return chosen;
}

/** Close to a standard normal, from arithmetic alone, so it is the same on every platform. */
function bell(random: Random): number {
  return 2 * (random.uniform() + random.uniform() + random.uniform()) - 3;
}

export class CrossEntropy implements Learner {
  readonly isFinished = false;
  private readonly actions: number;
  private readonly parameters: Parameters;
  private readonly random: Random;
  /** Running moments of the features, by which the genes' weights are scaled. */
  private seen = 0;
  private readonly means: number[];
  private readonly squares: number[];
  /** Each feature's centre and spread, fixed after the first generation, which plays at random. */
  private scaling: readonly (readonly [centre: number, spread: number])[] | undefined;
  /** The distribution of the genes: for each action, a constant and a weight a feature. */
  private centres: number[];
  private spreads: number[];
  private played: { readonly genes: number[]; readonly reward: number }[] = [];
  private genes: number[];
  private weights: LinearModel["weights"] = [];
  private reward = 0;

  constructor({ observationSpace, actionSpace }: Spaces, given: Given<Parameters> = {}) {
    [this.parameters, this.random] = configure("cross-entropy", CROSS_ENTROPY_PARAMETERS, given);
    this.actions = actionSpace.n;
    this.means = observationSpace.low.map(() => 0);
    this.squares = [...this.means];
    this.centres = new Array<number>(this.actions * (this.means.length + 1)).fill(0);
    this.spreads = this.centres.map(() => 1);
    this.genes = this.centres;
  }

  act(observation: Observation): number {
    if (this.scaling) return linearAction(this.weights, observation);
    this.seen++;
    observation.forEach((value, i) => {
      const deviation = value - this.means[i];
      this.means[i] += deviation / this.seen;
      this.squares[i] += deviation * (value - this.means[i]);
    });
    return this.random.below(this.actions);
  }

  learn({ reward, terminated, truncated }: Step): void {
    this.reward += reward;
    if (!terminated && !truncated) return;
    this.played.push({ genes: this.genes, reward: this.reward });
    this.reward = 0;
    if (this.played.length === this.parameters.population) this.endGeneration();
    this.genes = this.centres.map((centre, i) => centre + this.spreads[i] * bell(this.random));
    this.weights = this.weightsOf(this.genes);
  }

  model(): LinearModel {
    return { kind: "linear", actions: this.actions, weights: this.weightsOf(this.centres) };
  }

  statistics(): Statistics {
    return {};
  }

  private endGeneration(): void {
    const { elite, noise, population } = this.parameters;
    const ranked = this.played.sort((a, b) => b.reward - a.reward);
    this.played = [];
    if (!this.scaling) {
      this.scaling = this.means.map((at, i) => [at, Math.sqrt(this.squares[i] / this.seen) || 1]);
      return;
    }
    // Equals are kept together, so that the centre moves to the middle of the policies that work.
    const cutoff = ranked[Math.max(0, Math.ceil(elite * population) - 1)].reward;
    const worst = ranked[population - 1].reward;
    const best = ranked.filter(({ reward }) => reward >= cutoff && reward > worst);
    if (best.length === 0) return;
    this.centres = this.centres.map((_, i) => mean(best.map(({ genes }) => genes[i])));
    this.spreads = this.centres.map((centre, i) => {
      const variance = mean(best.map(({ genes }) => (genes[i] - centre) * (genes[i] - centre)));
      return Math.sqrt(variance + noise * noise);
    });
  }

  /** Folds the scaling into the weights, which then apply to raw observations. */
  private weightsOf(genes: readonly number[]): number[][] {
    const scaling = this.scaling ?? this.means.map(() => [0, 1]);
    return Array.from({ length: this.actions }, (_, action) => {
      const first = action * (scaling.length + 1);
      const slopes = scaling.map(([, spread], i) => genes[first + 1 + i] / spread);
      const constant = slopes.reduce((sum, slope, i) => sum - slope * scaling[i][0], genes[first]);
      return [constant, ...slopes];
    });
  }
}
