import type { Builtin } from "../../../core/contest.ts";
import { unknownName } from "../../../core/errors.ts";
import {
  type GivenOptions,
  integer,
  type OptionSpecs,
  type OptionsOf,
  real,
  resolveOptions,
} from "../../../core/options.ts";
import type { Random } from "../../../core/random.ts";
import type { Briefing, Solver } from "../solver.ts";
import { coverageSolver, fifoSolver, randomSolver, roundRobinSolver } from "./baselines.ts";
import { BestSolver } from "./best/best.ts";
import { MctsSolver } from "./mcts.ts";

interface Scheduler extends Builtin {
  create(briefing: Briefing, random: Random, given: GivenOptions): Solver;
}

function scheduler<Specs extends OptionSpecs>(
  summary: string,
  parameters: Specs,
  create: (briefing: Briefing, random: Random, parameters: OptionsOf<Specs>) => Solver,
): Scheduler {
  return {
    summary,
    parameters,
    create: (briefing, random, given) =>
      create(briefing, random, resolveOptions(parameters, given, "parameter")),
  };
}

export const SCHEDULERS = {
  best: scheduler(
    "plans a whole schedule, repairs it when the world changes, and steers clear of risk",
    { effort: real(1, { min: 0.001, max: 1000 }, "scales every budget of work") },
    (briefing, random, { effort }) => new BestSolver(briefing, effort, random),
  ),
  mcts: scheduler(
    "Yao and Logan's SA: single-player Monte Carlo tree search",
    {
      expansions: integer(100, { min: 1, max: 1_000_000 }, "tree nodes expanded each tick"),
      rollouts: integer(10, { min: 1, max: 1_000_000 }, "random runs from each expansion"),
    },
    ({ rulebook }, random, budget) => new MctsSolver(rulebook, budget, random),
  ),
  coverage: scheduler(
    "keeps to an intention until it blocks, then takes the most fragile",
    {},
    ({ rulebook }) => coverageSolver(rulebook),
  ),
  fifo: scheduler("the oldest intention that can move", {}, ({ rulebook }) => fifoSolver(rulebook)),
  "round-robin": scheduler("each intention in turn", {}, ({ rulebook }) =>
    roundRobinSolver(rulebook),
  ),
  random: scheduler("any legal move", {}, (_, random) => randomSolver(random)),
};

export function builtinSolver(
  name: string,
  briefing: Briefing,
  random: Random,
  parameters: GivenOptions = {},
): Solver {
  const found = Object.entries(SCHEDULERS).find(([known]) => known === name);
  if (!found) throw unknownName("scheduler", name, Object.keys(SCHEDULERS));
  return found[1].create(briefing, random, parameters);
}
