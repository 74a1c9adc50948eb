// Makes a contest of an environment: each trial trains a fresh learner, then scores its model.
import type { Contest, Match } from "../../core/contest.ts";
import { type Program, speaksProtocol } from "../../core/entry.ts";
import { InputError } from "../../core/errors.ts";
import {
  type GivenOptions,
  integer,
  type OptionSpecs,
  real,
  resolveOptions,
} from "../../core/options.ts";
import type { Outcome } from "../../core/outcome.ts";
import { MEMORY_LIMIT, type ProgramLimits } from "../../core/protocol.ts";
import type { Portrait } from "./drawing/record.ts";
import type { Encoding } from "./environments/encoding.ts";
import type { Environment, Spaces } from "./environments/environment.ts";
import type { Transition } from "./knowledge.ts";
import { LEARNERS, learnerFactory } from "./learners/catalogue.ts";
import type { Model } from "./learners/model.ts";
import { policyOf } from "./learners/policy.ts";
import { modelFormat } from "./model-file.ts";
import { type OwnLearner, trainAndEvaluate } from "./own-learner.ts";
import { initMessage, ProgramPlayer } from "./program.ts";
import { type CurvePoint, drawSeeds, LearningRun, type Task } from "./run.ts";
import { learningTrainer } from "./trainer.ts";
import { type Evaluation, evaluate } from "./trial.ts";

export interface Definition<Options = GivenOptions> {
  readonly id: string;
  readonly summary: string;
  readonly options: OptionSpecs;
  make(options: Options): Environment;
  /** What knowledge is measured on, for a learner with this encoding. */
  transitions?(encoding: Encoding, options: Options): readonly Transition[];
  /** More entries, which are named as `builtin:NAME`. */
  readonly learners?: Readonly<Record<string, OwnLearner>>;
  /** The score at which a trial counts as solved. */
  readonly solvedAt?: number;
}

/** Kept with each outcome of a recorded run. A saved model has no curve. */
export interface LearningDetail {
  readonly curve: readonly CurvePoint[];
  /** Those of the evaluation, a character each from `0`. */
  readonly actions: string;
  /** What was learnt. A program on the protocol shows only what it does. */
  readonly portrait?: Portrait;
}

const TRIALS = 10;
const STEPS = integer(200_000, { min: 0, max: 1e12 }, "most training steps in a trial");
const TIME_LIMIT = real(
  60,
  { min: 0.01, max: 86_400 },
  "CPU seconds a trial for a program on the protocol",
);
/** An entry has a value only for those that mean something for it. */
const STATISTICS = [
  "trained",
  "knowledge",
  "population",
  "reliable",
  "generalisation",
  "states",
  "exploitReward",
  "exploitSteps",
  "rho",
];

type TrialResult = {
  evaluation: Evaluation;
  metrics: object;
  curve: readonly CurvePoint[];
  model?: Model;
};

async function playTrial(
  task: Task,
  program: Program,
  match: Match<GivenOptions, unknown>,
): Promise<TrialResult> {
  if (program.kind === "data") {
    const model = program.data as Model;
    const policy = policyOf(model, drawSeeds(match.agent).evaluation);
    const settings = { episodes: task.episodes, seed: drawSeeds(match.world).evaluation };
    return {
      evaluation: await evaluate(task.make(), policy, settings),
      metrics: {},
      curve: [],
      model,
    };
  }
  if (program.kind !== "builtin") throw new InputError("only learners and models can play here.");
  const run = new LearningRun(task, learnerFactory(program), match, match.recording);
  await run.advance(Number(match.options.steps));
  const { evaluation, statistics, curve, model } = await run.finish();
  return { evaluation, metrics: { trained: run.training.steps, ...statistics }, curve, model };
}

export function defineLearningContest(definition: Definition): Contest {
  const { id, summary, options, solvedAt, learners = {} } = definition;
  const own = (given: GivenOptions) =>
    Object.fromEntries(Object.keys(options).map((key) => [key, given[key]]));
  const spaces = definition.make(resolveOptions(options, {}, `${id} option`));
  const episodes = integer(
    spaces.stepLimit === 1 ? 1000 : 100,
    { min: 1, max: 1e7 },
    "episodes that are scored after training",
  );
  const taskOf = (given: GivenOptions): Task => ({
    make: () => definition.make(own(given)),
    transitions: (encoding) => definition.transitions?.(encoding, own(given)) ?? [],
    episodes: Number(given.episodes),
  });
  return {
    id,
    summary,
    options: {
      steps: STEPS,
      episodes,
      ...options,
      "time-limit": TIME_LIMIT,
      "memory-limit": MEMORY_LIMIT,
    },
    trials: TRIALS,
    builtins: { ...LEARNERS, ...learners },
    entryFormat: modelFormat(id, spaces),
    metrics: [{ name: "steps", breaksTies: "lower" }, ...STATISTICS.map((name) => ({ name }))],
    trainer: learningTrainer(id, taskOf),
    protocol: { messages: () => import("./messages.ts"), starters: "examples/starters/learning" },
    terms: { rules: "docs/contests/learning.md" },
    async play(match, host): Promise<Outcome<LearningDetail>[]> {
      const [task, program] = [taskOf(match.options), match.programs[0]];
      const scored = async ({ evaluation, metrics, curve, model }: TrialResult) => {
        const { reward: score, steps, actions } = evaluation;
        const outcome = { score, verdict: "ok", metrics: { steps, ...metrics } } as const;
        if (!match.recording) return outcome;
        const { portraitOf, writeActions } = await import("./drawing/record.ts");
        const portrait = model && portraitOf(model, id, task.make());
        return { ...outcome, detail: { curve, actions: writeActions(actions), portrait } };
      };
      const steps = Number(match.options.steps);
      if (program.kind === "builtin" && Object.hasOwn(learners, program.name)) {
        const create = (spaces: Spaces) =>
          learners[program.name].create(spaces, program.parameters, match.agent);
        return [await scored(await trainAndEvaluate(create, task, steps, match.world))];
      }
      if (!speaksProtocol(program)) return [await scored(await playTrial(task, program, match))];
      const limited = { ...match, options: match.options as GivenOptions & ProgramLimits };
      const outcome = await host.converse(
        program,
        limited,
        initMessage(task, steps),
        async (peer) => {
          const create = (spaces: Spaces) => new ProgramPlayer(peer, spaces);
          return scored(await trainAndEvaluate(create, task, steps, match.world));
        },
      );
      return [outcome];
    },
    async drawing() {
      const { learningDrawing } = await import("./drawing/replay.ts");
      return { default: learningDrawing(id, taskOf) };
    },
    ...(solvedAt !== undefined && {
      report(played) {
        const solved = played.filter(({ outcome }) => outcome.score >= solvedAt).length;
        const line = `solved in ${solved} of ${played.length} trials (a score of ${solvedAt} or more)`;
        return { lines: [line], data: { solved } };
      },
    }),
  };
}
