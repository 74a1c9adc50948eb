import { type Encoding, Perception } from "../../environments/encoding.ts";
import type { Observation } from "../../environments/environment.ts";
import type { Statistics, WorldModel } from "../learner.ts";
import type { AnticipatoryRule, Bounds } from "../model.ts";
import { RuleIndex, RuleSet } from "../rule-index.ts";
import type { RuleParameters } from "./parameters.ts";
import type { Rule } from "./rule.ts";

export class Population extends RuleIndex<Rule> implements WorldModel {
  readonly encoding: Encoding;
  private readonly parameters: RuleParameters;
  /** An action set can hold thousands of rules, each with a child, so neither search scans it. */
  private chains = new Array<Rule | undefined>(256).fill(undefined);
  private readonly subsumers = new RuleSet<Rule>();
  private subsumersAt = -1;
  /** Scratch space for questions, so that asking one never disturbs learning. */
  private readonly asked = new RuleSet<Rule>();
  private readonly before: Perception;
  private readonly after: Perception;

  constructor(encoding: Encoding, parameters: RuleParameters) {
    super(encoding.bins);
    this.encoding = encoding;
    this.parameters = parameters;
    this.before = new Perception(encoding);
    this.after = new Perception(encoding);
  }

  get isFull(): boolean {
    return this.size >= this.parameters.max_rules;
  }

  /** The most general rule of this step's action set that subsumes `child`, or else its equal. */
  findStandIn(child: Rule, set: RuleSet<Rule>, time: number): Rule | undefined {
    const { subsumers } = this;
    if (this.subsumersAt !== time) {
      this.subsumersAt = time;
      subsumers.size = 0;
      for (let i = 0; i < set.size; i++)
        if (this.maySubsume(set.rules[i])) subsumers.add(set.rules[i]);
    }
    let found: Rule | undefined;
    for (let i = 0; i < subsumers.size; i++) {
      const rule = subsumers.rules[i];
      if (found && rule.breadth <= found.breadth) continue;
      if (rule.generalises(child) && this.maySubsume(rule)) found = rule;
    }
    if (found) return found;
    found = this.chains[child.hash & (this.chains.length - 1)];
    while (found && !found.equals(child)) found = found.nextInChain;
    return found;
  }

  override add(rule: Rule): void {
    super.add(rule);
    if (this.size <= this.chains.length) this.link(rule);
    else {
      this.chains = new Array<Rule | undefined>(4 * this.chains.length).fill(undefined);
      for (const each of this.all()) this.link(each);
    }
  }

  override remove(rule: Rule): void {
    super.remove(rule);
    const chain = rule.hash & (this.chains.length - 1);
    let before = this.chains[chain];
    if (before === rule) this.chains[chain] = rule.nextInChain;
    while (before && before.nextInChain !== rule) before = before.nextInChain;
    if (before) before.nextInChain = rule.nextInChain;
  }

  /** Adds a copy of a draft, also to its action set. */
  adopt(draft: Rule, quality: number, set: RuleSet<Rule>, time: number): void {
    const rule = draft.offspring(time).seal();
    rule.quality = quality;
    this.add(rule);
    set.add(rule);
  }

  /** The reliable rule of highest quality for these codes and this action. */
  mostReliable(codes: Int32Array, action: number): Rule | undefined {
    const { asked } = this;
    this.match(codes, asked);
    let best: Rule | undefined;
    for (let i = 0; i < asked.size; i++) {
      const rule = asked.rules[i];
      const toBeat = best?.quality ?? this.parameters.theta_r;
      if (rule.action === action && rule.quality > toBeat) best = rule;
    }
    return best;
  }

  predicts(before: Observation, action: number, after: Observation): boolean {
    const { asked } = this;
    const from = this.before.read(before).codes;
    const to = this.after.read(after).codes;
    this.match(from, asked);
    for (let i = 0; i < asked.size; i++) {
      const rule = asked.rules[i];
      if (rule.action !== action || rule.quality <= this.parameters.theta_r) continue;
      if (rule.anticipates(from, to)) return true;
    }
    return false;
  }

  statistics(): Statistics {
    const rules = this.all();
    const features = this.encoding.bins;
    let wildcards = 0;
    for (const rule of rules) {
      for (let i = 0; i < features.length; i++) wildcards += Number(rule.isWild(rule.condition, i));
    }
    return {
      population: rules.length,
      reliable: rules.filter((rule) => rule.quality > this.parameters.theta_r).length,
      generalisation: wildcards / (rules.length * features.length || 1),
    };
  }

  /** Best first. */
  export(): AnticipatoryRule[] {
    const listed = (rule: Rule, part: readonly number[]): (Bounds | null)[] =>
      this.encoding.bins.map((_, i) =>
        rule.isWild(part, i) ? null : [part[2 * i], part[2 * i + 1]],
      );
    return this.all()
      .sort((a, b) => b.quality * b.reward - a.quality * a.reward || b.quality - a.quality)
      .map((rule) => ({
        condition: listed(rule, rule.condition),
        action: rule.action,
        effect: listed(rule, rule.effect),
        quality: rule.quality,
        reward: rule.reward,
        numerosity: rule.numerosity,
        experience: rule.experience,
      }));
  }

  private maySubsume({ mark, quality, experience, slot }: Rule): boolean {
    const { subsumption, theta_r, theta_exp } = this.parameters;
    return (
      mark === undefined && quality > theta_r && experience > theta_exp && slot >= 0 && subsumption
    );
  }

  private link(rule: Rule): void {
    const chain = rule.hash & (this.chains.length - 1);
    rule.nextInChain = this.chains[chain];
    this.chains[chain] = rule;
  }
}
