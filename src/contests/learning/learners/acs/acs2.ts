// ACS2 (Butz and Stolzmann), its average-reward form AACS2, and rACS, which differs in its alphabet.
import type { OptionsOf } from "../../../../core/options.ts";
import type { Random } from "../../../../core/random.ts";
import { type Encoding, Perception } from "../../environments/encoding.ts";
import type { Observation, Spaces, Step } from "../../environments/environment.ts";
import type { Given, Learner, Statistics } from "../learner.ts";
import type { AnticipatoryModel } from "../model.ts";
import { configure, encodingFor } from "../parameters.ts";
import { RuleSet } from "../rule-index.ts";
import { Schedule } from "../schedule.ts";
import { type Alphabet, intervals, symbols } from "./alphabets.ts";
import { AnticipatoryLearning } from "./anticipatory-learning.ts";
import {
  greedyAction,
  leastKnownAction,
  mostDelayedAction,
  selectAction,
  stateValue,
} from "./choice.ts";
import { Generalisation } from "./generalisation.ts";
import { ACS2_PARAMETERS, RACS_PARAMETERS, type SharedParameters } from "./parameters.ts";
import { Population } from "./population.ts";
import type { Rule } from "./rule.ts";

const BIASED_CHOICES = {
  "epsilon-greedy": undefined,
  "action-delay": mostDelayedAction,
  "knowledge-array": leastKnownAction,
  optimistic: undefined,
};

class AnticipatoryLearner implements Learner {
  readonly worldModel: Population;
  private readonly actions: number;
  private readonly parameters: SharedParameters;
  private readonly random: Random;
  private readonly schedule: Schedule;
  private readonly learning: AnticipatoryLearning;
  private readonly generalisation: Generalisation;
  private readonly biasedChoice: typeof mostDelayedAction | undefined;
  private readonly isAveraging: boolean;
  private readonly matches = new RuleSet<Rule>();
  private readonly actionSet = new RuleSet<Rule>();
  private current: Perception;
  private previous: Perception;
  /** The observation in `current`, while an episode goes on from it. */
  private latest: Observation | undefined;
  /** The population's revision when `matches` was found, or -1 if the codes have changed since. */
  private matchedAt = -1;
  private action = 0;
  private wasGreedy = false;
  private time = 0;
  private rho = 0;

  constructor(
    { actionSpace }: Spaces,
    encoding: Encoding,
    alphabet: Alphabet,
    parameters: SharedParameters,
    random: Random,
  ) {
    const population = new Population(encoding, parameters);
    const optimism = parameters.strategy === "optimistic" ? parameters.optimism : undefined;
    this.worldModel = population;
    this.actions = actionSpace.n;
    this.parameters = parameters;
    this.random = random;
    this.schedule = new Schedule(parameters);
    this.learning = new AnticipatoryLearning(population, alphabet, parameters, random, optimism);
    this.generalisation = new Generalisation(population, alphabet, parameters, random);
    this.biasedChoice = BIASED_CHOICES[parameters.strategy];
    this.isAveraging = parameters.average !== "off";
    this.current = new Perception(encoding);
    this.previous = new Perception(encoding);
  }

  get isFinished(): boolean {
    return this.schedule.isFinished;
  }

  act(observation: Observation): number {
    const { matches, actions, random, schedule, biasedChoice } = this;
    if (observation !== this.latest) this.perceive(observation);
    this.refreshMatches();
    this.wasGreedy = !(schedule.isExploring && random.chance(schedule.epsilon));
    if (this.wasGreedy) this.action = greedyAction(matches, actions, random);
    else if (biasedChoice && random.chance(this.parameters.bias)) {
      this.action = biasedChoice(matches, actions);
    } else this.action = random.below(actions);
    selectAction(matches, this.action, this.actionSet);
    return this.action;
  }

  learn(step: Step): void {
    const { matches, actionSet, schedule } = this;
    const valueBefore = this.isAveraging ? stateValue(matches) : 0;
    this.perceive(step.observation);
    this.latest = step.terminated || step.truncated ? undefined : step.observation;
    const time = ++this.time;
    if (schedule.isExploring) {
      this.learning.apply(actionSet, this.previous, this.action, this.current, time);
    }
    const isEnd = step.terminated || (step.truncated && !this.parameters.bootstrap);
    if (!isEnd) this.refreshMatches();
    this.reinforce(step.reward, valueBefore, isEnd ? 0 : stateValue(matches));
    if (schedule.isExploring && this.parameters.ga) this.generalisation.apply(actionSet, time);
    schedule.record(step);
  }

  model(): AnticipatoryModel {
    const { worldModel, actions } = this;
    return {
      kind: "anticipatory",
      actions,
      encoding: worldModel.encoding,
      rules: worldModel.export(),
    };
  }

  statistics(): Statistics {
    const average: Statistics = this.isAveraging ? { rho: this.rho } : {};
    return { ...this.worldModel.statistics(), ...this.schedule.statistics(), ...average };
  }

  private perceive(observation: Observation): void {
    const { current, previous } = this;
    this.current = previous.read(observation);
    this.previous = current;
    for (let i = 0; i < current.codes.length; i++) {
      if (current.codes[i] !== previous.codes[i]) this.matchedAt = -1;
    }
  }

  private refreshMatches(): void {
    if (this.matchedAt === this.worldModel.revision) return;
    this.worldModel.match(this.current.codes, this.matches);
    this.matchedAt = this.worldModel.revision;
  }

  private reinforce(reward: number, valueBefore: number, valueAfter: number): void {
    const { beta, gamma, average, zeta } = this.parameters;
    if (this.isAveraging && this.wasGreedy && this.schedule.isExploring) {
      const change = average === "v2" ? valueBefore - valueAfter : 0;
      this.rho += zeta * (reward + change - this.rho);
    }
    const target = this.isAveraging ? reward - this.rho + valueAfter : reward + gamma * valueAfter;
    const { rules, size } = this.actionSet;
    for (let i = 0; i < size; i++) rules[i].reward += beta * (target - rules[i].reward);
  }
}

export class Acs2 extends AnticipatoryLearner {
  constructor(spaces: Spaces, given: Given<OptionsOf<typeof ACS2_PARAMETERS>> = {}) {
    const [parameters, random] = configure("acs2", ACS2_PARAMETERS, given);
    super(spaces, encodingFor(spaces, parameters), symbols(random), parameters, random);
  }
}

export class Racs extends AnticipatoryLearner {
  constructor(spaces: Spaces, given: Given<OptionsOf<typeof RACS_PARAMETERS>> = {}) {
    const [parameters, random] = configure("racs", RACS_PARAMETERS, given);
    const { bits, bounds, cover_noise, mutation_noise } = parameters;
    const encoding = encodingFor(spaces, { bins: String(2 ** bits), bounds, rounding: "floor" });
    super(
      spaces,
      encoding,
      intervals(bits, cover_noise, mutation_noise, random),
      parameters,
      random,
    );
  }
}
