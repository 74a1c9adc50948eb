// ACS2 with planning. Rules that ignore a feature cannot hold a value for each state, but they do
// say where actions lead, so values are worked out from the rules instead of being stored in them.
import { type OptionsOf, real } from "../../../../core/options.ts";
import { Perception } from "../../environments/encoding.ts";
import type { Observation, Spaces, Step } from "../../environments/environment.ts";
import { symbols } from "../acs/alphabets.ts";
import { AnticipatoryLearning } from "../acs/anticipatory-learning.ts";
import { selectAction } from "../acs/choice.ts";
import { RULE_PARAMETERS } from "../acs/parameters.ts";
import { Population } from "../acs/population.ts";
import type { Rule } from "../acs/rule.ts";
import type { Given, Learner, Statistics } from "../learner.ts";
import type { TableModel } from "../model.ts";
import { configure, ENCODING_PARAMETERS, encodingFor } from "../parameters.ts";
import { RuleSet } from "../rule-index.ts";
import { Explorer } from "./explorer.ts";
import { Graph } from "./graph.ts";
import { solve } from "./value-iteration.ts";

export const PLANNER_PARAMETERS = {
  ...RULE_PARAMETERS,
  beta: { ...RULE_PARAMETERS.beta, default: 0.5 },
  gamma: real(0.99, { min: 0, max: 0.9999 }, "discount"),
  ...ENCODING_PARAMETERS,
};

export class Acs2Planner implements Learner {
  readonly isFinished = false;
  readonly worldModel: Population;
  private readonly gamma: number;
  private readonly learning: AnticipatoryLearning;
  private readonly graph: Graph;
  private readonly explorer: Explorer;
  private readonly matches = new RuleSet<Rule>();
  private readonly actionSet = new RuleSet<Rule>();
  private readonly before: Perception;
  private readonly after: Perception;
  private state = 0;
  private action = 0;
  private isFirstStep = true;
  private time = 0;

  constructor(spaces: Spaces, given: Given<OptionsOf<typeof PLANNER_PARAMETERS>> = {}) {
    const [parameters, random] = configure("acs2-planner", PLANNER_PARAMETERS, given);
    const encoding = encodingFor(spaces, parameters);
    this.gamma = parameters.gamma;
    this.worldModel = new Population(encoding, parameters);
    this.learning = new AnticipatoryLearning(this.worldModel, symbols(random), parameters, random);
    this.graph = new Graph(this.worldModel, spaces.actionSpace.n);
    this.explorer = new Explorer(this.graph, random);
    this.before = new Perception(encoding);
    this.after = new Perception(encoding);
  }

  act(observation: Observation): number {
    this.state = this.graph.meet(this.before.read(observation).codes);
    this.action = this.explorer.choose(this.state, this.isFirstStep);
    return this.action;
  }

  learn({ observation, reward, terminated, truncated }: Step): void {
    const { graph, before, after, action, matches, actionSet } = this;
    const arrival = graph.meet(after.read(observation).codes);
    graph.record(this.state * graph.actions + action, reward, arrival, terminated);
    this.worldModel.match(before.codes, matches);
    selectAction(matches, action, actionSet);
    this.learning.apply(actionSet, before, action, after, ++this.time);
    this.isFirstStep = terminated || truncated;
  }

  model(): TableModel {
    const { actions, usualReward, scattered } = this.graph;
    const { states, nexts, rewards } = this.graph.survey();
    const values = solve({ actions, nexts, rewards, usualReward, scattered }, this.gamma);
    return {
      kind: "table",
      actions,
      encoding: this.worldModel.encoding,
      states: states.codes,
      values: nexts.map((_, pair) => (values[pair] === -Infinity ? null : values[pair])),
      rules: this.worldModel.export(),
    };
  }

  statistics(): Statistics {
    return { ...this.worldModel.statistics(), states: this.graph.isMet.filter(Boolean).length };
  }
}
