import type { Perception } from "../../environments/encoding.ts";
import { RuleIndex, RuleSet } from "../rule-index.ts";
import { type Classifier, INDEX_BINS } from "./classifier.ts";

/** Perceptions given to it must have `INDEX_BINS` bins. */
export class Classifiers {
  /** One for each action, because an exploring step needs only that action's rules. */
  private readonly indexes: readonly RuleIndex<Classifier>[];
  private readonly consulted = new RuleSet<Classifier>();
  private readonly payoffs: Float64Array;

  constructor(features: number, actions: number) {
    const bins = new Array<number>(features).fill(INDEX_BINS);
    this.indexes = Array.from({ length: actions }, () => new RuleIndex<Classifier>(bins));
    this.payoffs = new Float64Array(actions);
  }

  all(): Classifier[] {
    return this.indexes.flatMap((index) => index.all());
  }

  add(rule: Classifier): void {
    this.indexes[rule.action].add(rule);
  }

  remove(rule: Classifier): void {
    this.indexes[rule.action].remove(rule);
  }

  reshape(rule: Classifier, bounds: readonly number[]): void {
    this.remove(rule);
    rule.setBounds(bounds);
    this.add(rule);
  }

  /** Finds an action set. */
  select({ codes, positions }: Perception, action: number, into: RuleSet<Classifier>): void {
    this.indexes[action].match(codes, into);
    for (let i = into.size - 1; i >= 0; i--) {
      if (!into.rules[i].matches(positions)) into.removeAt(i);
    }
  }

  /** What each action is expected to pay. The array is reused. */
  forecast(perception: Perception): Float64Array {
    const { consulted, payoffs } = this;
    for (let action = 0; action < payoffs.length; action++) {
      this.select(perception, action, consulted);
      payoffs[action] = expectedPayoff(consulted, perception.positions);
    }
    return payoffs;
  }
}

/** The rules' predictions weighted by fitness, or -Infinity if there are none. */
export function expectedPayoff({ rules, size }: RuleSet<Classifier>, point: Float64Array): number {
  let payoff = 0;
  let fitness = 0;
  for (let i = 0; i < size; i++) {
    payoff += rules[i].fitness * rules[i].predict(point);
    fitness += rules[i].fitness;
  }
  return fitness > 0 ? payoff / fitness : -Infinity;
}
