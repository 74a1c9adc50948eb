import { choice, flag, integer, type OptionsOf, real } from "../../../../core/options.ts";
import { BOUNDS_PARAMETERS, count, orAuto, SCHEDULE_PARAMETERS, share } from "../parameters.ts";

export const XCS_PARAMETERS = {
  population: orAuto(count(1, "most rules, copies included; auto grows with the problem", 1)),
  prediction: choice(["constant", "linear"], "how a rule predicts its payoff; linear is XCSF"),
  beta: share(0.2, "learning rate of error, fitness and constant prediction"),
  eta: share(0.2, "learning rate of linear prediction"),
  gamma: share(0.95, "discount"),
  ...SCHEDULE_PARAMETERS,
  epsilon: orAuto(share(1, "chance of an exploring action; auto is 1 for one step, and else 0.5")),
  epsilon_0: real(0.01, { min: 1e-9, max: 1 }, "accurate below this share of the largest reward"),
  alpha: share(0.1, "how far accuracy drops at epsilon_0"),
  nu: integer(5, { min: 0, max: 50 }, "the power at which accuracy falls beyond that"),
  cover_features: count(4, "features that a covering rule restricts, on average"),
  cover_spread: share(0.5, "furthest that a covering interval reaches from its point"),
  theta_ga: count(12, "mean steps between runs of the genetic algorithm on an action set"),
  tau: share(0.4, "share of an action set that enters a parent's tournament"),
  chi: share(0.8, "chance of crossover"),
  mu: share(0.04, "chance that an interval's end mutates"),
  mutation_spread: share(0.3, "furthest that mutation moves an interval's end"),
  theta_del: count(20, "experience after which low fitness hastens deletion"),
  delta: share(0.1, "share of the mean fitness that counts as low"),
  subsumption: flag(true, "let an accurate rule stand for a new, more specific one"),
  theta_sub: count(50, "run of good predictions that a rule needs to subsume others"),
  specify: share(1, "chance that an inaccurate rule's child leaves out a point that it missed"),
  generalise: share(0.5, "chance that an accurate rule's child has one end opened fully"),
  theta_cut: count(10, "run of good predictions after which a miss narrows a rule; 0 for never"),
  stop_error: share(0.02, "one-step training stops below this relative error; 0 for never"),
  ...BOUNDS_PARAMETERS,
};

export type XcsParameters = OptionsOf<typeof XCS_PARAMETERS>;
