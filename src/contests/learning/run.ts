import type { Random } from "../../core/random.ts";
import type { Encoding } from "./environments/encoding.ts";
import type { Environment, Spaces } from "./environments/environment.ts";
import { knowledge, type Transition } from "./knowledge.ts";
import type { Learner, Statistics } from "./learners/learner.ts";
import type { Model } from "./learners/model.ts";
import { policyOf } from "./learners/policy.ts";
import { type Evaluation, evaluate, Training } from "./trial.ts";

/** An environment with its options applied. */
export interface Task {
  make(): Environment;
  /** What knowledge is measured on, for a learner with this encoding. */
  transitions?(encoding: Encoding): readonly Transition[];
  /** The episodes of an evaluation. */
  readonly episodes: number;
}

/** Training, the curve and the evaluation each have their own episodes, the same for every entry. */
export function drawSeeds(world: Random) {
  const draw = () => world.fork().state.join();
  return { training: draw(), curve: draw(), evaluation: draw() };
}

/** After `trained` steps: the learner's statistics, and how its model played a short evaluation. */
export type CurvePoint = Statistics & {
  readonly trained: number;
  readonly episodes: number;
  readonly reward: number;
  readonly steps: number;
};

export interface RunEnd {
  readonly model: Model;
  readonly evaluation: Evaluation;
  readonly statistics: Statistics;
  /** Its last point is the evaluation. */
  readonly curve: readonly CurvePoint[];
}

/** Points in each tenfold of steps, from 100 on: nobody knows beforehand when a learner will stop. */
const CURVE_MARKS = [100, 125, 160, 200, 250, 320, 400, 500, 640, 800];
/** A point on the curve costs this share of an evaluation, and asks about this many transitions. */
const CURVE_EPISODE_SHARE = 0.1;
const CURVE_TRANSITIONS = 2000;

function curveMark(index: number): number {
  return CURVE_MARKS[index % CURVE_MARKS.length] * 10 ** Math.floor(index / CURVE_MARKS.length);
}

/** One learner's training and evaluation. Drawing its curve changes nothing that it learns. */
export class LearningRun {
  readonly training: Training;
  readonly learner: Learner;
  readonly curve: CurvePoint[] = [];
  private readonly task: Task;
  private readonly seeds: ReturnType<typeof drawSeeds>;
  private readonly policySeed: string;
  private readonly drawsCurve: boolean;
  private transitions: readonly Transition[] | undefined;

  constructor(
    task: Task,
    create: (spaces: Spaces, seed: string) => Learner,
    { world, agent }: { readonly world: Random; readonly agent: Random },
    drawsCurve: boolean,
  ) {
    const environment = task.make();
    const { observationSpace, actionSpace, stepLimit } = environment;
    this.task = task;
    this.seeds = drawSeeds(world);
    this.policySeed = drawSeeds(agent).evaluation;
    this.learner = create({ observationSpace, actionSpace, stepLimit }, agent.state.join());
    this.training = new Training(environment, this.learner, this.seeds.training);
    this.drawsCurve = drawsCurve;
  }

  /** Trains until `steps` have been played in all, or the learner is finished. */
  async advance(steps: number): Promise<void> {
    const { training, learner, curve } = this;
    while (training.steps < steps && !learner.isFinished) {
      const mark = this.drawsCurve ? curveMark(curve.length) : Infinity;
      await training.run(Math.min(steps, mark));
      if (training.steps < mark) continue;
      const episodes = Math.ceil(CURVE_EPISODE_SHARE * this.task.episodes);
      const played = await this.play(learner.model(), episodes, this.seeds.curve);
      curve.push(this.pointOf(played, this.statistics(CURVE_TRANSITIONS)));
    }
  }

  async finish(): Promise<RunEnd> {
    const model = this.learner.model();
    const evaluation = await this.play(model, this.task.episodes, this.seeds.evaluation);
    const statistics = this.statistics(Infinity);
    const earlier = this.curve.filter(({ trained }) => trained < this.training.steps);
    const curve = [...earlier, this.pointOf(evaluation, statistics)];
    return { model, evaluation, statistics, curve };
  }

  private play(model: Model, episodes: number, seed: string): Promise<Evaluation> {
    return evaluate(this.task.make(), policyOf(model, this.policySeed), { episodes, seed });
  }

  private pointOf({ reward, steps }: Evaluation, statistics: Statistics): CurvePoint {
    const { steps: trained, episodes } = this.training;
    return { trained, episodes, reward, steps, ...statistics };
  }

  private statistics(mostTransitions: number): Statistics {
    const { worldModel } = this.learner;
    const statistics = this.learner.statistics();
    if (!worldModel) return statistics;
    this.transitions ??= this.task.transitions?.(worldModel.encoding) ?? [];
    if (this.transitions.length === 0) return statistics;
    return { knowledge: knowledge(worldModel, this.transitions, mostTransitions), ...statistics };
  }
}
