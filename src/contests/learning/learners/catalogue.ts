import type { Builtin } from "../../../core/contest.ts";
import type { BuiltinProgram } from "../../../core/entry.ts";
import type { GivenOptions } from "../../../core/options.ts";
import type { Spaces } from "../environments/environment.ts";
import { Acs2, Racs } from "./acs/acs2.ts";
import { ACS2_PARAMETERS, RACS_PARAMETERS } from "./acs/parameters.ts";
import { CROSS_ENTROPY_PARAMETERS, CrossEntropy } from "./cross-entropy.ts";
import type { Given, Learner } from "./learner.ts";
import { Acs2Planner, PLANNER_PARAMETERS } from "./planner/planner.ts";
import { DYNA_Q_PARAMETERS, DynaQ, Q_LEARNING_PARAMETERS, QLearning } from "./q-learning.ts";
import { RandomLearner } from "./random.ts";
import { XCS_PARAMETERS } from "./xcs/parameters.ts";
import { Xcs } from "./xcs/xcs.ts";

/** The strongest learner for these spaces. It is told nothing else about the environment. */
export function bestLearner(spaces: Spaces, { seed }: Given<unknown> = {}): Learner {
  if (spaces.stepLimit === 1) return new Xcs(spaces, { seed });
  if (spaces.observationSpace.kind === "discrete") return new Acs2Planner(spaces, { seed });
  return new CrossEntropy(spaces, { seed });
}

interface Listed extends Builtin {
  create(spaces: Spaces, given: GivenOptions): Learner;
}

export const LEARNERS: { readonly best: Listed } & Readonly<Record<string, Listed>> = {
  best: {
    summary: "xcs for one step, acs2-planner for discrete states, and otherwise cross-entropy",
    create: bestLearner,
  },
  acs2: {
    summary: "the anticipatory classifier system ACS2, or with average=v1 or v2, AACS2",
    parameters: ACS2_PARAMETERS,
    create: (spaces, given) => new Acs2(spaces, given),
  },
  "acs2-planner": {
    summary: "ACS2 that explores and plans over the model it has learnt",
    parameters: PLANNER_PARAMETERS,
    create: (spaces, given) => new Acs2Planner(spaces, given),
  },
  racs: {
    summary: "ACS2 with intervals over real features",
    parameters: RACS_PARAMETERS,
    create: (spaces, given) => new Racs(spaces, given),
  },
  xcs: {
    summary: "the accuracy-based classifier system XCS with real intervals, or XCSF",
    parameters: XCS_PARAMETERS,
    create: (spaces, given) => new Xcs(spaces, given),
  },
  "q-learning": {
    summary: "a table of action values",
    parameters: Q_LEARNING_PARAMETERS,
    create: (spaces, given) => new QLearning(spaces, given),
  },
  "dyna-q": {
    summary: "Q-learning that rehearses remembered transitions",
    parameters: DYNA_Q_PARAMETERS,
    create: (spaces, given) => new DynaQ(spaces, given),
  },
  "cross-entropy": {
    summary: "a search over linear policies",
    parameters: CROSS_ENTROPY_PARAMETERS,
    create: (spaces, given) => new CrossEntropy(spaces, given),
  },
  random: {
    summary: "any action, with equal chance",
    create: (spaces, given) => new RandomLearner(spaces, given),
  },
};

export function learnerFactory({ name, parameters }: BuiltinProgram) {
  return (spaces: Spaces, seed: string) => LEARNERS[name].create(spaces, { ...parameters, seed });
}
