import { Random, type Seed } from "../../../core/random.ts";
import { MOST_BINS, Perception } from "../environments/encoding.ts";
import { greedyAction, type Voter } from "./acs/choice.ts";
import { bestAction } from "./best-action.ts";
import { linearAction } from "./cross-entropy.ts";
import type { Policy } from "./learner.ts";
import type { AnticipatoryModel, Model, PayoffModel, TableModel } from "./model.ts";
import { type Indexed, RuleIndex, RuleSet } from "./rule-index.ts";
import { indexOfStates } from "./state-index.ts";
import { Classifier, INDEX_BINS } from "./xcs/classifier.ts";
import { Classifiers } from "./xcs/population.ts";

function anticipatoryPolicy(
  { actions, encoding, rules }: AnticipatoryModel,
  random: Random,
): Policy {
  const perception = new Perception(encoding);
  const index = new RuleIndex<Voter & Indexed>(encoding.bins);
  const matches = new RuleSet<Voter & Indexed>();
  for (const { condition, action, effect, quality, reward, numerosity } of rules) {
    if (effect.every((interval) => interval === null)) continue;
    const ends: number[] = [];
    for (const interval of condition) ends.push(interval?.[0] ?? 0, interval?.[1] ?? MOST_BINS);
    index.add({
      condition: ends,
      action,
      quality,
      reward,
      numerosity,
      predictsChange: true,
      slot: -1,
    });
  }
  return {
    act(observation) {
      index.match(perception.read(observation).codes, matches);
      return greedyAction(matches, actions, random);
    },
  };
}

function payoffPolicy({ actions, encoding, rules }: PayoffModel, random: Random): Policy {
  const bins = encoding.bins.map(() => INDEX_BINS);
  const perception = new Perception({ ...encoding, bins, rounding: "floor" });
  const population = new Classifiers(bins.length, actions);
  for (const { condition, action, weights, fitness } of rules) {
    const ends: number[] = [];
    for (const [low, high] of condition) ends.push(low, high);
    const classifier = new Classifier(ends, action, weights.slice());
    classifier.fitness = fitness;
    population.add(classifier);
  }
  return {
    act(observation) {
      return bestAction(population.forecast(perception.read(observation)), 0, actions, random);
    },
  };
}

function tablePolicy({ actions, encoding, states, values }: TableModel, random: Random): Policy {
  const perception = new Perception(encoding);
  const index = indexOfStates(states, encoding.bins.length);
  const table = values.map((value) => value ?? -Infinity);
  return {
    act(observation) {
      const state = index.find(perception.read(observation).codes);
      return state < 0
        ? random.below(actions)
        : bestAction(table, state * actions, actions, random);
    },
  };
}

/** Plays a model greedily. The seed settles ties, and states that the model knows nothing about. */
export function policyOf(model: Model, seed: Seed = 0): Policy {
  const random = new Random(seed);
  switch (model.kind) {
    case "anticipatory":
      return anticipatoryPolicy(model, random);
    case "payoff":
      return payoffPolicy(model, random);
    case "table":
      return tablePolicy(model, random);
    case "linear":
      return { act: (observation) => linearAction(model.weights, observation) };
    case "random":
      return { act: () => random.below(model.actions) };
  }
}
