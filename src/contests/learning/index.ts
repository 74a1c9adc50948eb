export type { LearningDetail } from "./define.ts";
export {
  type BatchEnvironment,
  type BatchSnapshot,
  type BatchStep,
  makeBatch,
} from "./environments/batch.ts";
export { ENVIRONMENT_IDS } from "./environments/catalogue.ts";
export type { Encoding } from "./environments/encoding.ts";
export type {
  ActionSpace,
  Environment,
  Observation,
  ObservationSpace,
  Spaces,
  Step,
} from "./environments/environment.ts";
export { box, discrete } from "./environments/environment.ts";
export { make, type SingleEnvironment, type Snapshot } from "./environments/single.ts";
export { type DiscretiseOptions, discretise, type Wrapped } from "./environments/wrappers.ts";
export type { Transition } from "./knowledge.ts";
export { Acs2, Racs } from "./learners/acs/acs2.ts";
export { bestLearner } from "./learners/catalogue.ts";
export { CrossEntropy } from "./learners/cross-entropy.ts";
export { describeModel } from "./learners/describe.ts";
export type { Learner, Policy, Statistics, WorldModel } from "./learners/learner.ts";
export type * from "./learners/model.ts";
export { Acs2Planner } from "./learners/planner/planner.ts";
export { policyOf } from "./learners/policy.ts";
export { DynaQ, QLearning } from "./learners/q-learning.ts";
export { RandomLearner } from "./learners/random.ts";
export { Xcs } from "./learners/xcs/xcs.ts";
export { readModel, writeModel } from "./model-file.ts";
export { learningContest, type OwnEnvironment } from "./own-environment.ts";
export type { OwnLearner, TrialPlayer } from "./own-learner.ts";
export type { CurvePoint } from "./run.ts";
export { type Evaluation, evaluate, learn, type Player } from "./trial.ts";
