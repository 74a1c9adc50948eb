// The anticipatory learning process of Butz and Stolzmann: compare each rule of an action set with
// what happened, adjust its quality, and add more specific rules where it needs them.
import type { Random } from "../../../../core/random.ts";
import type { Perception } from "../../environments/encoding.ts";
import type { RuleSet } from "../rule-index.ts";
import type { Alphabet } from "./alphabets.ts";
import { Marks } from "./marks.ts";
import type { RuleParameters } from "./parameters.ts";
import type { Population } from "./population.ts";
import { FRESH_QUALITY, Rule } from "./rule.ts";

export class AnticipatoryLearning {
  private readonly population: Population;
  private readonly alphabet: Alphabet;
  private readonly parameters: RuleParameters;
  private readonly random: Random;
  /** All wildcards: the parent of every covering rule. */
  private readonly blank: Rule;
  /** Most children exist already, so each is drafted here and copied only if it is new. */
  private readonly draft: Rule;
  private readonly marks: Marks;
  private readonly unchanging: Int32Array;
  private readonly differences: Int32Array;

  constructor(
    population: Population,
    alphabet: Alphabet,
    parameters: RuleParameters,
    random: Random,
    coveringQuality = FRESH_QUALITY,
  ) {
    this.population = population;
    this.alphabet = alphabet;
    this.parameters = parameters;
    this.random = random;
    this.blank = Rule.blank(population.encoding.bins.length, alphabet.top);
    this.blank.quality = coveringQuality;
    this.draft = this.blank.offspring(0);
    this.unchanging = new Int32Array(population.encoding.bins.length);
    this.marks = new Marks(population.encoding.bins);
    this.differences = new Int32Array(population.encoding.bins.length);
  }

  /** Leaves in `set` its surviving rules and their new children. */
  apply(set: RuleSet<Rule>, before: Perception, action: number, after: Perception, time: number) {
    const { beta, theta_i } = this.parameters;
    let wasAnticipated = false;
    // Backwards, so that neither a removal nor a birth changes which rules are still to come.
    for (let i = set.size - 1; i >= 0; i--) {
      const rule = set.rules[i];
      rule.experience++;
      const rate = rule.experience * beta < 1 ? 1 / rule.experience : beta;
      rule.delay += rate * (time - rule.appliedAt - rule.delay);
      rule.appliedAt = time;
      if (rule.anticipates(before.codes, after.codes)) {
        wasAnticipated = true;
        const differences = rule.mark ? this.findDifferences(rule.mark, before.codes) : 0;
        if (differences === 0) rule.quality += beta * (1 - rule.quality);
        else this.distinguish(rule, differences, before.codes, set, time);
        continue;
      }
      rule.quality -= beta * rule.quality;
      this.marks.add(rule, before.codes);
      if (rule.quality < theta_i) {
        this.population.remove(rule);
        set.removeAt(i);
      }
      if (rule.isCorrectable(before.codes, after.codes)) {
        this.correct(rule, before, after, time);
        this.offer(set, Math.max(rule.quality, FRESH_QUALITY), time);
      }
    }
    if (!wasAnticipated) {
      this.blank.action = action;
      this.correct(this.blank, before, after, time);
      this.offer(set, this.blank.quality, time);
    }
  }

  /**
   * Lists the features that could tell these codes from the marked ones, and counts them: one
   * feature with an unmarked code if there is any, and otherwise all with several marked codes.
   */
  private findDifferences(mark: readonly number[], codes: Int32Array): number {
    const { differences } = this;
    let count = 0;
    for (let i = 0; i < codes.length; i++) {
      if (mark[i] > 0 && !this.marks.has(mark, i, codes[i])) differences[count++] = i;
    }
    if (count > 0) {
      differences[0] = differences[this.random.below(count)];
      return 1;
    }
    for (let i = 0; i < codes.length; i++) if (mark[i] > 1) differences[count++] = i;
    return count;
  }

  /** The expected case: the rule was right here but wrong elsewhere, so a child tells them apart. */
  private distinguish(
    rule: Rule,
    found: number,
    codes: Int32Array,
    set: RuleSet<Rule>,
    time: number,
  ) {
    const { differences } = this;
    const child = this.draft.inherit(rule, time);
    const count = codes.length > this.parameters.u_max ? this.makeRoom(child, found) : found;
    for (let i = 0; i < count; i++) {
      child.setCondition(differences[i], codes[differences[i]], codes[differences[i]]);
    }
    this.offer(set, Math.max(rule.quality, FRESH_QUALITY), time);
  }

  /** Drops old and new features at random until `u_max` allows the rest. Returns how many new stay. */
  private makeRoom(child: Rule, found: number): number {
    const { differences, unchanging: old, random } = this;
    const { u_max } = this.parameters;
    let kept = 0;
    for (let i = 0; i < differences.length; i++) {
      if (!child.isWild(child.condition, i) && child.isWild(child.effect, i)) old[kept++] = i;
    }
    const wasFull = kept >= u_max;
    let count = found;
    while (kept + count > u_max) {
      if (kept >= u_max || (wasFull && kept > 0 && random.chance(0.5))) {
        const dropped = random.below(kept);
        child.setCondition(old[dropped], 0, child.top);
        old[dropped] = old[--kept];
      } else differences[random.below(count)] = differences[--count];
    }
    return count;
  }

  /** The unexpected case: drafts a child that also names the changes that its parent missed. */
  private correct(parent: Rule, before: Perception, after: Perception, time: number): void {
    const child = this.draft.inherit(parent, time);
    for (let i = 0; i < before.codes.length; i++) {
      if (before.codes[i] !== after.codes[i] && child.isWild(child.effect, i)) {
        this.alphabet.specify(child, i, before, after);
      }
    }
  }

  /** Adds the draft, unless a rule already stands for it, which then gains quality. */
  private offer(set: RuleSet<Rule>, quality: number, time: number): void {
    const { population, draft } = this;
    if (population.isFull) return;
    const standIn = population.findStandIn(draft.seal(), set, time);
    if (standIn) standIn.quality += this.parameters.beta * (1 - standIn.quality);
    else population.adopt(draft, quality, set, time);
  }
}
