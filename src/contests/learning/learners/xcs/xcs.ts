// XCS (Wilson) with real intervals, and with linear prediction XCSF. Rules predict their payoff, and
// breed according to how accurately they do.
import type { Random } from "../../../../core/random.ts";
import { type Encoding, Perception } from "../../environments/encoding.ts";
import type { Observation, Spaces, Step } from "../../environments/environment.ts";
import { bestAction, bestValue } from "../best-action.ts";
import type { Given, Learner, Statistics } from "../learner.ts";
import type { PayoffModel } from "../model.ts";
import { configure, encodingFor } from "../parameters.ts";
import { RuleSet } from "../rule-index.ts";
import { Schedule } from "../schedule.ts";
import { type Classifier, INDEX_BINS } from "./classifier.ts";
import { ErrorWindow } from "./error-window.ts";
import { Evolution } from "./evolution.ts";
import { XCS_PARAMETERS, type XcsParameters } from "./parameters.ts";
import { Classifiers, expectedPayoff } from "./population.ts";
import { updateFitness, updatePredictions } from "./update.ts";

const LEAST_CAPACITY = 2000;
const MOST_CAPACITY = 20_000;
/** An automatic capacity grows while the error stays above this, once it has had time to fall. */
const STUCK_ERROR = 0.4;
const GROWTH = 1.2;

function startingCapacity(features: number): number {
  return Math.min(MOST_CAPACITY, Math.max(LEAST_CAPACITY, 40 * features * features));
}

export class Xcs implements Learner {
  private readonly actions: number;
  private readonly parameters: XcsParameters;
  private readonly random: Random;
  private readonly encoding: Encoding;
  private readonly schedule: Schedule;
  private readonly population: Classifiers;
  private readonly evolution: Evolution;
  private readonly before: Perception;
  private readonly after: Perception;
  private readonly actionSet = new RuleSet<Classifier>();
  private readonly isOneStep: boolean;
  private readonly window = new ErrorWindow();
  private isAccurate = false;
  /** The error that counts as accurate. It follows the rewards seen, so that any scale works. */
  private tolerance = Number.MIN_VALUE;
  private time = 0;

  constructor(spaces: Spaces, given: Given<XcsParameters> = {}) {
    [this.parameters, this.random] = configure("xcs", XCS_PARAMETERS, given);
    const { parameters } = this;
    const { bounds, population, epsilon } = parameters;
    const features = spaces.observationSpace.low.length;
    const capacity = population === "auto" ? startingCapacity(features) : population;
    this.actions = spaces.actionSpace.n;
    this.encoding = encodingFor(spaces, { bins: String(INDEX_BINS), bounds, rounding: "floor" });
    this.isOneStep = spaces.stepLimit === 1;
    const usualEpsilon = this.isOneStep ? 1 : 0.5;
    this.schedule = new Schedule({
      ...parameters,
      epsilon: epsilon === "auto" ? usualEpsilon : epsilon,
    });
    this.population = new Classifiers(features, this.actions);
    this.evolution = new Evolution(this.population, capacity, parameters, this.random);
    this.before = new Perception(this.encoding);
    this.after = new Perception(this.encoding);
  }

  get isFinished(): boolean {
    return this.isAccurate || this.schedule.isFinished;
  }

  act(observation: Observation): number {
    const { population, actions, actionSet, random, schedule } = this;
    const before = this.before.read(observation);
    const explores = schedule.isExploring && random.chance(schedule.epsilon);
    const action = explores
      ? random.below(actions)
      : bestAction(population.forecast(before), 0, actions, random);
    population.select(before, action, actionSet);
    if (actionSet.size === 0)
      actionSet.add(this.evolution.cover(before.positions, action, this.time));
    return action;
  }

  learn(step: Step): void {
    const { actionSet, parameters, schedule } = this;
    const point = this.before.positions;
    const future = step.terminated ? 0 : this.valueAt(step.observation);
    const payoff = step.reward + parameters.gamma * future;
    this.tolerance = Math.max(this.tolerance, parameters.epsilon_0 * Math.abs(step.reward));
    if (schedule.isExploring) this.time++;
    const occasion = { point, payoff, time: this.time, tolerance: this.tolerance };
    if (this.isOneStep) this.review(payoff);
    updatePredictions(this.population, actionSet, occasion, parameters);
    this.evolution.fitness += updateFitness(actionSet, this.tolerance, parameters);
    if (schedule.isExploring) this.evolution.breed(actionSet, occasion);
    schedule.record(step);
  }

  model(): PayoffModel {
    const rules = this.population
      .all()
      .sort((a, b) => b.numerosity - a.numerosity || b.fitness - a.fitness)
      .map(({ bounds, action, weights, error, fitness, numerosity, experience }) => ({
        condition: this.encoding.bins.map((_, i) => [bounds[2 * i], bounds[2 * i + 1]] as const),
        action,
        weights: weights.slice(),
        error,
        fitness,
        numerosity,
        experience,
      }));
    return { kind: "payoff", actions: this.actions, encoding: this.encoding, rules };
  }

  statistics(): Statistics {
    const rules = this.population.all();
    const { theta_sub } = this.parameters;
    let width = 0;
    for (const { bounds } of rules) {
      for (let at = 0; at < bounds.length; at += 2) width += bounds[at + 1] - bounds[at];
    }
    return {
      population: rules.length,
      reliable: rules.filter((rule) => rule.streak > theta_sub && rule.error < this.tolerance)
        .length,
      generalisation: width / (rules.length * this.encoding.bins.length || 1),
      ...this.schedule.statistics(),
    };
  }

  private valueAt(observation: Observation): number {
    const value = bestValue(
      this.population.forecast(this.after.read(observation)),
      0,
      this.actions,
    );
    return value === -Infinity ? 0 : value;
  }

  /** Ends training once the error is small, and makes room for more rules while it stays large. */
  private review(payoff: number): void {
    const { evolution, parameters } = this;
    const error = this.window.record(expectedPayoff(this.actionSet, this.before.positions), payoff);
    if (error === undefined) return;
    this.isAccurate = error < parameters.stop_error;
    if (
      parameters.population === "auto" &&
      error > STUCK_ERROR &&
      this.time > 4 * evolution.capacity
    ) {
      evolution.capacity = Math.min(MOST_CAPACITY, Math.floor(GROWTH * evolution.capacity));
    }
  }
}
