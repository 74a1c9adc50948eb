import type { Builtin } from "../core/contest.ts";
import type { BuiltinProgram, Entry } from "../core/entry.ts";
import { type Interval, mean, meanInterval } from "../core/statistics.ts";
import type { Trainer, TrainingState } from "../core/trainer.ts";
import type { EvolutionState } from "./evolution.ts";
import { evolve } from "./evolve.ts";
import type { Problem } from "./problem.ts";
import type { EvolutionSettings } from "./settings.ts";
import { perform, type Task } from "./tasks.ts";

/** All that a problem may depend on. It is plain data, because each worker builds its own. */
export interface Setup<Options> {
  readonly options: Options;
  readonly method: BuiltinProgram;
  readonly against: readonly Entry[];
  /** For making instances. */
  readonly seed: string;
}

/** A run as it stands, for writing its entry. */
export interface Harvest<Options, Genome> extends Setup<Options> {
  readonly settings: EvolutionSettings;
  readonly state: EvolutionState<Genome>;
  readonly champion: Genome;
  /** Absent from a save that is made while the run goes on. */
  readonly testScores?: readonly number[];
  /** The command that gives this champion again. */
  readonly command: string;
}

export interface Breeder<Options, Genome> {
  problem(setup: Setup<Options>): Problem<Genome>;
  files(harvest: Harvest<Options, Genome>): TrainingState["files"];
}

export interface EvolutionTrainer<Options, Genome>
  extends Pick<Trainer<Options>, "evaluation" | "takesOpponents"> {
  /** Each has the parameters that `evolutionParameters` gives, and no others. */
  readonly methods: Readonly<Record<string, Omit<Builtin, "file">>>;
  readonly defaultEvaluations: number;
  /** A function, so that judging need not load the code that trains. */
  breeder(): Breeder<Options, Genome> | Promise<Breeder<Options, Genome>>;
}

/** A contest's trainer, which evolves on the worker pool and keeps a checkpoint and a logbook. */
export function evolutionTrainer<Options, Genome>({
  breeder: load,
  ...declared
}: EvolutionTrainer<Options, Genome>): Trainer<Options> {
  // A worker keeps its problem, and with it whatever instances and code that has made.
  let recent: { key: string; problem: Problem<Genome> } | undefined;

  return {
    ...declared,

    async work(given) {
      const { setup, task } = given as { setup: Setup<Options>; task: Task<Genome> };
      const key = JSON.stringify(setup);
      if (recent?.key !== key) recent = { key, problem: (await load()).problem(setup) };
      return perform(recent.problem, task);
    },

    async run(session) {
      const { options, method, against } = session;
      const setup = { options, method, against, seed: session.world.state.join() };
      const settings = method.parameters as EvolutionSettings;
      const breeder = await load();

      function save(
        state: EvolutionState<Genome>,
        champion: Genome,
        testScores?: readonly number[],
      ) {
        const { evaluations, logbook } = state;
        const command = session.command(evaluations);
        const files = {
          ...breeder.files({ ...setup, settings, state, champion, testScores, command }),
          "logbook.jsonl": logbook.map((row) => `${JSON.stringify(row)}\n`).join(""),
        };
        return { evaluations, files, checkpoint: state };
      }

      const { champion, testScores, state } = await evolve(breeder.problem(setup), {
        seed: session.agent.state.join(),
        evaluations: session.evaluations ?? declared.defaultEvaluations,
        settings,
        from: session.resumed?.checkpoint as EvolutionState<Genome> | undefined,
        delegate: (task) => session.delegate({ setup, task }),
        onGeneration(state) {
          const [{ genome, scores }] = state.hall;
          const figures = { generation: state.generation, validation: mean(scores) };
          return session.proceed(state.evaluations, () => save(state, genome), figures);
        },
      });
      const [low, high] = meanInterval(testScores) as Interval;
      const figures = { score: mean(testScores), low, high, generations: state.generation };
      return { ...save(state, champion, testScores), figures };
    },
  };
}
