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
import { type Classifier, Classifiers, INDEX_BINS } from "./classifier.ts";
import { Evolution } from "./evolution.ts";
import { XCS_PARAMETERS, type XcsParameters } from "./parameters.ts";
import { updateFitness, updatePredictions } from "./update.ts";

/** The steps over which the error is measured for `stop_error`. */
const WINDOW = 2000;

function defaultCapacity(features: number): number {
  return Math.min(20_000, Math.max(2000, 40 * features * features));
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
  private window = { steps: 0, missed: 0, paid: 0, squares: 0 };
  private isAccurate = false;
  /** The error that counts as accurate. It follows the rewards seen, so that any scale works. */
  private tolerance = Number.MIN_VALUE;
  private time = 0;

  constructor(spaces: Spaces, given: Given<XcsParameters> = {}) {
    [this.parameters, this.random] = configure("xcs", XCS_PARAMETERS, given);
    const { parameters } = this;
    const { bounds, population, epsilon } = parameters;
    const features = spaces.observationSpace.low.length;
    const capacity = population === "auto" ? defaultCapacity(features) : population;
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
    if (this.isOneStep) this.measureError(payoff);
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

  /** Ends training after a window whose mean miss is small beside the payoffs' standard deviation. */
  private measureError(payoff: number): void {
    const { rules, size } = this.actionSet;
    const { window } = this;
    let predicted = 0;
    let fitness = Number.MIN_VALUE;
    for (let i = 0; i < size; i++) {
      predicted += rules[i].fitness * rules[i].predict(this.before.positions);
      fitness += rules[i].fitness;
    }
    window.missed += Math.abs(payoff - predicted / fitness);
    window.paid += payoff;
    window.squares += payoff * payoff;
    if (++window.steps < WINDOW) return;
    const spread = Math.sqrt(Math.max(0, window.squares * WINDOW - window.paid * window.paid));
    this.isAccurate = window.missed < this.parameters.stop_error * spread;
    this.window = { steps: 0, missed: 0, paid: 0, squares: 0 };
  }
}
