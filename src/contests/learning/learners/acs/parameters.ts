import { choice, flag, integer, type OptionsOf } from "../../../../core/options.ts";
import {
  BOUNDS_PARAMETERS,
  count,
  ENCODING_PARAMETERS,
  SCHEDULE_PARAMETERS,
  share,
} from "../parameters.ts";

/** How rules are made, judged and removed. */
export const RULE_PARAMETERS = {
  beta: share(0.05, "learning rate"),
  theta_i: share(0.1, "a rule below this quality is removed"),
  theta_r: share(0.9, "a rule above this quality is reliable"),
  theta_exp: count(20, "experience that a rule needs to subsume others"),
  u_max: count(100_000, "most features that a condition specifies but its effect does not", 1),
  subsumption: flag(true, "let a general, reliable rule stand for a new, more specific one"),
  max_rules: count(20_000, "no rule is made while there are this many", 1),
};

const SHARED_PARAMETERS = {
  ...RULE_PARAMETERS,
  gamma: share(0.95, "discount"),
  bootstrap: flag(true, "look past the step limit; false treats it as an end, as pyalcs does"),
  ...SCHEDULE_PARAMETERS,
  strategy: choice(
    ["epsilon-greedy", "action-delay", "knowledge-array", "optimistic"],
    "how an exploring action is chosen",
  ),
  bias: share(0.5, "share of exploring actions that action-delay or knowledge-array chooses"),
  optimism: share(0.8, "a covering rule's quality under the optimistic strategy, in place of 0.5"),
  average: choice(["off", "v1", "v2"], "learn an average reward, rho, in place of discounting"),
  zeta: share(0.001, "learning rate of rho"),
  ga: flag(false, "generalise with the genetic algorithm"),
  theta_ga: count(100, "mean steps between runs of the genetic algorithm on an action set"),
  theta_as: count(20, "size to which the genetic algorithm cuts an action set", 2),
  mu: share(0.3, "chance of mutation"),
  chi: share(0.8, "chance of crossover"),
};

export const ACS2_PARAMETERS = { ...SHARED_PARAMETERS, ...ENCODING_PARAMETERS };

export const RACS_PARAMETERS = {
  ...SHARED_PARAMETERS,
  bits: integer(4, { min: 1, max: 10 }, "bits that encode a feature"),
  ...BOUNDS_PARAMETERS,
  cover_noise: share(0.1, "greatest half-width of a new interval, as a share of the range"),
  mutation_noise: share(0.1, "furthest that mutation moves an interval's end"),
};

export type RuleParameters = OptionsOf<typeof RULE_PARAMETERS>;
export type SharedParameters = OptionsOf<typeof SHARED_PARAMETERS>;
