// How XCS's rules come and go: covering, the niche genetic algorithm, subsumption and deletion.
import type { Random } from "../../../../core/random.ts";
import { claimBreeding } from "../breeding-clock.ts";
import type { RuleSet } from "../rule-index.ts";
import { Classifier, checksumOf } from "./classifier.ts";
import type { XcsParameters } from "./parameters.ts";
import type { Classifiers } from "./population.ts";
import { cross, generalise, mutate, specify } from "./variation.ts";

/** The share of its parents' fitness that a child starts with. */
const INHERITED_FITNESS = 0.1;
/** Deletion's roulette wheel holds this many random copies, so its cost is not the population's. */
const WHEEL_SIZE = 8;
/** Keeps a vote finite. */
const LEAST_FITNESS = 1e-100;

/** The step at which an action set breeds. */
export interface Occasion {
  readonly point: Float64Array;
  readonly payoff: number;
  readonly time: number;
  /** The error below which a rule is accurate. */
  readonly tolerance: number;
}

export class Evolution {
  /** The total fitness, which whoever changes a fitness keeps up to date. */
  fitness = 0;
  /** The most copies that the population may hold. */
  capacity: number;
  /** Each rule as many times as its numerosity. */
  private readonly copies: Classifier[] = [];
  private readonly population: Classifiers;
  private readonly parameters: XcsParameters;
  private readonly random: Random;

  constructor(
    population: Classifiers,
    capacity: number,
    parameters: XcsParameters,
    random: Random,
  ) {
    this.population = population;
    this.capacity = capacity;
    this.parameters = parameters;
    this.random = random;
  }

  /** Adds a rule around a point. */
  cover(positions: Float64Array, action: number, time: number): Classifier {
    const { random } = this;
    const { cover_features, cover_spread, prediction } = this.parameters;
    const bounds: number[] = [];
    for (const position of positions) {
      const reach = random.chance(cover_features / positions.length) ? cover_spread : Infinity;
      bounds.push(Math.max(0, position - reach * (1 - random.uniform())));
      bounds.push(Math.min(1, position + reach * (1 - random.uniform())));
    }
    const weights = new Array<number>(prediction === "linear" ? positions.length + 1 : 1).fill(0);
    const rule = new Classifier(bounds, action, weights);
    rule.bredAt = time;
    this.trim(1);
    this.insert(rule);
    return rule;
  }

  /** Breeds two children, if the set is due. */
  breed(set: RuleSet<Classifier>, occasion: Occasion): void {
    const { time, tolerance } = occasion;
    if (claimBreeding(set, time, this.parameters.theta_ga) === 0) return;
    const parents = [this.select(set), this.select(set)];
    const genes = parents.map((parent) => parent.bounds.slice());
    if (this.random.chance(this.parameters.chi)) cross(genes[0], genes[1], this.random);
    const fitness = (parents[0].fitnessEach + parents[1].fitnessEach) / 2;
    parents.forEach((parent, i) => {
      this.vary(genes[i], parent, occasion);
      const standIn = this.findStandIn(genes[i], set, tolerance);
      if (standIn) {
        standIn.numerosity++;
        this.copies.push(standIn);
        return;
      }
      const child = new Classifier(genes[i], parent.action, parent.weights.slice());
      child.error = (parents[0].error + parents[1].error) / 2;
      child.fitness = INHERITED_FITNESS * fitness;
      child.nicheSize = parent.nicheSize;
      child.bredAt = time;
      this.insert(child);
    });
    this.trim(0);
  }

  /** A tournament that each copy of a rule enters with chance `tau`. */
  private select({ rules, size }: RuleSet<Classifier>): Classifier {
    let winner: Classifier | undefined;
    let best = -1;
    for (let i = 0; i < size; i++) {
      const { fitnessEach, numerosity } = rules[i];
      if (fitnessEach <= best) continue;
      for (let copy = 0; copy < numerosity; copy++) {
        if (!this.random.chance(this.parameters.tau)) continue;
        winner = rules[i];
        best = fitnessEach;
        break;
      }
    }
    return winner ?? rules[this.random.below(size)];
  }

  /** Mutates, then narrows an inaccurate parent's child and widens an accurate one's. */
  private vary(genes: number[], parent: Classifier, { point, payoff, tolerance }: Occasion): void {
    const { parameters, random } = this;
    mutate(genes, point, parameters.mu, parameters.mutation_spread, random);
    const counterexample = payoff >= parent.predict(point) ? parent.paidLess : parent.paidMore;
    if (parent.error >= tolerance && counterexample) {
      if (random.chance(parameters.specify)) specify(genes, point, counterexample, random);
    } else if (random.chance(parameters.generalise)) generalise(genes, random);
  }

  /** The most numerous rule of the set that subsumes these bounds, or one that has them. */
  private findStandIn(bounds: readonly number[], set: RuleSet<Classifier>, tolerance: number) {
    const { subsumption, theta_sub } = this.parameters;
    const checksum = checksumOf(bounds);
    let found: Classifier | undefined;
    for (let i = 0; i < set.size; i++) {
      const rule = set.rules[i];
      if (found && rule.numerosity <= found.numerosity) continue;
      const maySubsume = subsumption && rule.streak > theta_sub && rule.error < tolerance;
      if ((maySubsume || rule.checksum === checksum) && rule.contains(bounds)) found = rule;
    }
    return found;
  }

  private insert(rule: Classifier): void {
    this.population.add(rule);
    this.copies.push(rule);
    this.fitness += rule.fitness;
  }

  /** Deletes copies, mostly from crowded niches and of unfit rules, until `room` more would fit. */
  private trim(room: number): void {
    const { population, copies, random } = this;
    const { theta_del, delta } = this.parameters;
    while (copies.length + room > this.capacity) {
      const meanFitness = this.fitness / copies.length;
      let chosen = 0;
      let votes = 0;
      for (let drawn = 0; drawn < WHEEL_SIZE; drawn++) {
        const index = random.below(copies.length);
        const rule = copies[index];
        const fitness = rule.fitnessEach;
        const isUnfit = rule.experience > theta_del && fitness < delta * meanFitness;
        const vote = rule.nicheSize * (isUnfit ? meanFitness / (fitness + LEAST_FITNESS) : 1);
        votes += vote;
        if (random.uniform() * votes <= vote) chosen = index;
      }
      const victim = copies[chosen];
      copies[chosen] = copies[copies.length - 1];
      copies.pop();
      if (--victim.numerosity > 0) continue;
      this.fitness -= victim.fitness;
      population.remove(victim);
    }
  }
}
