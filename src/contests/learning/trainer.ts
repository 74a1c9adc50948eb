import type { GivenOptions } from "../../core/options.ts";
import type { Trainer, TrainingState } from "../../core/trainer.ts";
import { LEARNERS, learnerFactory } from "./learners/catalogue.ts";
import { describeModel } from "./learners/describe.ts";
import type { Model } from "./learners/model.ts";
import { writeModel } from "./model-file.ts";
import { type CurvePoint, LearningRun, type Task } from "./run.ts";

/** Few enough that the slowest learner still answers Ctrl-C at once. */
const STEPS_BETWEEN_PAUSES = 200;

function curveCsv(curve: readonly CurvePoint[]): string {
  const names = [...new Set(curve.flatMap(Object.keys))];
  const rows = curve.map((point) => names.map((name) => point[name]));
  return [names, ...rows].map((row) => `${row.join()}\n`).join("");
}

/** Training is deterministic, so a resumed run needs no checkpoint: it replays its steps. */
export function learningTrainer(
  id: string,
  taskOf: (options: GivenOptions) => Task,
): Trainer<GivenOptions> {
  return {
    methods: LEARNERS,
    evaluation: "step",
    async run(session) {
      const { options, method, resumed } = session;
      const run = new LearningRun(taskOf(options), learnerFactory(method), session, true);
      const { training, learner } = run;
      const stateOf = (model: Model, curve: readonly CurvePoint[]): TrainingState => ({
        evaluations: training.steps,
        files: {
          "model.json": writeModel(model, { environment: id, learner: method.name }),
          "rules.txt": describeModel(model),
          "curves.csv": curveCsv(curve),
        },
      });
      const budget = Math.max(
        session.evaluations ?? Number(options.steps),
        resumed?.evaluations ?? 0,
      );
      const soFar = () => stateOf(learner.model(), run.curve);
      while (training.steps < budget && !learner.isFinished) {
        if (!(await session.proceed(training.steps, soFar))) break;
        await run.advance(Math.min(budget, training.steps + STEPS_BETWEEN_PAUSES));
      }
      const { model, evaluation, statistics, curve } = await run.finish();
      const figures = { score: evaluation.reward, steps: evaluation.steps, ...statistics };
      return { ...stateOf(model, curve), figures };
    },
  };
}
