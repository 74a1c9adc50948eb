export type { EvolutionState, LogbookRow } from "./evolution.ts";
export { type Evolved, type EvolveRequest, evolve } from "./evolve.ts";
export type { InstanceSet, Problem, Scored, Trials } from "./problem.ts";
export { type EvolutionSettings, evolutionParameters } from "./settings.ts";
export { perform, type Task } from "./tasks.ts";
export { type Breeder, evolutionTrainer, type Harvest, type Setup } from "./trainer.ts";
