export type { CompareRequest, Comparison, PairedDifference } from "./analysis/compare.ts";
export type { Verification, VerifyRequest } from "./analysis/verify.ts";
export * from "./contests/intentions/index.ts";
export * from "./contests/learning/index.ts";
export { traceGrowth } from "./contests/plants/trace.ts";
export * from "./core/contest.ts";
export type { Panel } from "./core/drawing/picture.ts";
export type * from "./core/drawing/replay.ts";
export type { Sheet } from "./core/drawing/sheet.ts";
export type * from "./core/entry.ts";
export { InputError } from "./core/errors.ts";
export type { Host } from "./core/host.ts";
export type { GivenOptions, Option, OptionSpecs, OptionsOf } from "./core/options.ts";
export { choice, flag, integer, real } from "./core/options.ts";
export type { Outcome, Verdict } from "./core/outcome.ts";
export type * from "./core/paper.ts";
export { Random, type Seed } from "./core/random.ts";
export { bootstrap, interquartileMean, mean, meanInterval } from "./core/statistics.ts";
export type { Terms } from "./core/terms.ts";
export type * from "./core/trainer.ts";
export type { EntrySource } from "./entries/load.ts";
<<<<<<< HEAD
export type * from "./host/index.ts";
=======
export * from "./evolution/index.ts";
>>>>>>> 4ddc37e (Evolve foragers and genes with tiltyard train)
export { listContests, loadContest, registerContest } from "./judge/contests.ts";
export * from "./judge/entry-tools.ts";
export { worker } from "./judge/executor.ts";
export * from "./judge/generate.ts";
export { type JudgeRequest, judge, type PlayedOutcome, type Progress } from "./judge/judge.ts";
export type { DivisionResult, EntryFailure, EntryResult, RunResult } from "./judge/results.ts";
export * from "./on-demand.ts";
export type { StudyRequest, StudyResult } from "./study/study.ts";
export type { StudyRow } from "./study/summary.ts";
export { type TrainProgress, type TrainRequest, type TrainResult, train } from "./train/train.ts";
export type { FolderRequest } from "./view/open.ts";
export type { PictureRequest } from "./view/picture.ts";
export type { Viewer, ViewRequest } from "./view/server.ts";
