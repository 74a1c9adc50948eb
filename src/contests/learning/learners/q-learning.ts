// Q-learning (Watkins), and Dyna-Q (Sutton), which also rehearses transitions that it remembers.
import type { OptionsOf } from "../../../core/options.ts";
import type { Random } from "../../../core/random.ts";
import { type Encoding, Perception } from "../environments/encoding.ts";
import type { Observation, Spaces, Step } from "../environments/environment.ts";
import { bestAction, bestValue } from "./best-action.ts";
import type { Given, Learner, Statistics, WorldModel } from "./learner.ts";
import type { TableModel } from "./model.ts";
import {
  configure,
  count,
  ENCODING_PARAMETERS,
  encodingFor,
  SCHEDULE_PARAMETERS,
  share,
} from "./parameters.ts";
import { Schedule } from "./schedule.ts";
import { StateIndex } from "./state-index.ts";

export const Q_LEARNING_PARAMETERS = {
  beta: share(0.1, "learning rate"),
  gamma: share(0.95, "discount"),
  ...SCHEDULE_PARAMETERS,
  ...ENCODING_PARAMETERS,
};

export const DYNA_Q_PARAMETERS = {
  ...Q_LEARNING_PARAMETERS,
  rehearsals: count(5, "remembered transitions learnt from again after each step"),
};

type Parameters = OptionsOf<typeof Q_LEARNING_PARAMETERS>;

/** `pair` is `state * actions + action`. */
interface Transition {
  readonly pair: number;
  readonly reward: number;
  readonly next: number;
  readonly terminated: boolean;
}

export class QLearning implements Learner {
  readonly encoding: Encoding;
  protected readonly actions: number;
  protected readonly random: Random;
  protected readonly perception: Perception;
  protected readonly states: StateIndex;
  private readonly parameters: Parameters;
  private readonly schedule: Schedule;
  private readonly values: number[] = [];
  private pair = 0;

  constructor(spaces: Spaces, given: Given<Parameters> = {}) {
    [this.parameters, this.random] = configure("q-learning", Q_LEARNING_PARAMETERS, given);
    this.actions = spaces.actionSpace.n;
    this.encoding = encodingFor(spaces, this.parameters);
    this.perception = new Perception(this.encoding);
    this.states = new StateIndex(this.encoding.bins.length);
    this.schedule = new Schedule(this.parameters);
  }

  get isFinished(): boolean {
    return this.schedule.isFinished;
  }

  act(observation: Observation): number {
    const { actions, random, schedule } = this;
    const first = this.stateOf(observation) * actions;
    const explores = schedule.isExploring && random.chance(schedule.epsilon);
    const action = explores
      ? random.below(actions)
      : bestAction(this.values, first, actions, random);
    this.pair = first + action;
    return action;
  }

  learn(step: Step): void {
    const { observation, reward, terminated } = step;
    this.experience({ pair: this.pair, reward, next: this.stateOf(observation), terminated });
    this.schedule.record(step);
  }

  model(): TableModel {
    const { actions, encoding, states, values } = this;
    return { kind: "table", actions, encoding, states: [...states.codes], values: [...values] };
  }

  statistics(): Statistics {
    return { states: this.states.size, ...this.schedule.statistics() };
  }

  protected experience({ pair, reward, next, terminated }: Transition): void {
    const { values, actions } = this;
    const { beta, gamma } = this.parameters;
    const future = terminated ? 0 : bestValue(values, next * actions, actions);
    values[pair] += beta * (reward + gamma * future - values[pair]);
  }

  private stateOf(observation: Observation): number {
    const state = this.states.intern(this.perception.read(observation).codes);
    while (this.values.length < this.states.size * this.actions) this.values.push(0);
    return state;
  }
}

export class DynaQ extends QLearning implements WorldModel {
  readonly worldModel: WorldModel = this;
  private readonly rehearsals: number;
  /** The latest outcome of each pair that has been tried, and where in the list it is. */
  private readonly memories: Transition[] = [];
  private readonly places = new Map<number, number>();

  constructor(spaces: Spaces, given: Given<OptionsOf<typeof DYNA_Q_PARAMETERS>> = {}) {
    const [{ rehearsals, ...parameters }] = configure("dyna-q", DYNA_Q_PARAMETERS, given);
    super(spaces, { ...parameters, seed: given.seed });
    this.rehearsals = rehearsals;
  }

  predicts(before: Observation, action: number, after: Observation): boolean {
    const { states, perception } = this;
    const place = this.places.get(
      states.find(perception.read(before).codes) * this.actions + action,
    );
    if (place === undefined) return false;
    return this.memories[place].next === states.find(perception.read(after).codes);
  }

  protected override experience(transition: Transition): void {
    const { memories, places } = this;
    const place = places.get(transition.pair) ?? memories.length;
    if (place === memories.length) places.set(transition.pair, place);
    memories[place] = transition;
    super.experience(transition);
    for (let i = 0; i < this.rehearsals; i++) super.experience(this.random.pick(memories));
  }
}
