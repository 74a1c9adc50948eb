// Genetic generalisation: breed more general versions of an action set's accurate rules, and keep
// the set small by removing its worst.
import type { Random } from "../../../../core/random.ts";
import type { RuleSet } from "../rule-index.ts";
import type { Alphabet } from "./alphabets.ts";
import type { SharedParameters } from "./parameters.ts";
import type { Population } from "./population.ts";
import { type Rule, sameIntervals } from "./rule.ts";

/** The chance that each copy of a rule is considered for removal. */
const CANDIDACY = 0.3;
/** Qualities closer than this count as equal when choosing what to remove. */
const QUALITY_TOLERANCE = 0.1;

function isWorse(rule: Rule, than: Rule): boolean {
  if (Math.abs(rule.quality - than.quality) > QUALITY_TOLERANCE) return rule.quality < than.quality;
  const isMarked = rule.mark !== undefined;
  return isMarked === (than.mark !== undefined) ? rule.delay > than.delay : isMarked;
}

function weight({ quality, numerosity }: Rule): number {
  return quality * quality * quality * numerosity;
}

export class Generalisation {
  private readonly population: Population;
  private readonly alphabet: Alphabet;
  private readonly parameters: SharedParameters;
  private readonly random: Random;

  constructor(
    population: Population,
    alphabet: Alphabet,
    parameters: SharedParameters,
    random: Random,
  ) {
    this.population = population;
    this.alphabet = alphabet;
    this.parameters = parameters;
    this.random = random;
  }

  /** Runs if the set is due, and says whether it did. */
  apply(set: RuleSet<Rule>, time: number): boolean {
    let copies = 0;
    let waited = 0;
    for (let i = 0; i < set.size; i++) {
      const { numerosity, bredAt } = set.rules[i];
      copies += numerosity;
      waited += numerosity * (time - bredAt);
    }
    if (waited <= this.parameters.theta_ga * copies) return false;
    for (let i = 0; i < set.size; i++) set.rules[i].bredAt = time;
    const children = this.breed(set, time);
    for (; copies + children.length > this.parameters.theta_as; copies--) this.removeCopy(set);
    for (const child of children) this.insert(child, set);
    return true;
  }

  private breed(set: RuleSet<Rule>, time: number): Rule[] {
    const first = this.select(set).offspring(time);
    const second = this.select(set).offspring(time);
    this.alphabet.mutate(first, this.parameters.mu);
    this.alphabet.mutate(second, this.parameters.mu);
    if (this.random.chance(this.parameters.chi) && sameIntervals(first.effect, second.effect)) {
      this.cross(first, second);
    }
    first.quality /= 2;
    second.quality /= 2;
    const children = first.seal().equals(second.seal()) ? [first] : [first, second];
    // A child that specifies nothing is left out.
    return children.filter((child) => 2 * child.breadth < child.top * child.condition.length);
  }

  private select({ rules, size }: RuleSet<Rule>): Rule {
    let total = 0;
    for (let i = 0; i < size; i++) total += weight(rules[i]);
    let remaining = total * this.random.uniform();
    for (let i = 0; i < size - 1; i++) {
      remaining -= weight(rules[i]);
      if (remaining < 0) return rules[i];
    }
    return rules[size - 1];
  }

  /** Swaps the conditions between two different cuts. */
  private cross(first: Rule, second: Rule): void {
    const cuts = first.condition.length / 2 + 1;
    const one = this.random.below(cuts);
    const other = (one + 1 + this.random.below(cuts - 1)) % cuts;
    for (let at = 2 * Math.min(one, other); at < 2 * Math.max(one, other); at++) {
      const held = first.condition[at];
      first.condition[at] = second.condition[at];
      second.condition[at] = held;
    }
    first.quality = second.quality = (first.quality + second.quality) / 2;
    first.reward = second.reward = (first.reward + second.reward) / 2;
  }

  private removeCopy(set: RuleSet<Rule>): void {
    const { rules } = set;
    let worst = -1;
    while (worst < 0) {
      for (let i = 0; i < set.size; i++) {
        if (worst >= 0 && !isWorse(rules[i], rules[worst])) continue;
        let isCandidate = false;
        for (let copy = rules[i].numerosity; copy > 0 && !isCandidate; copy--) {
          isCandidate = this.random.chance(CANDIDACY);
        }
        if (isCandidate) worst = i;
      }
    }
    if (--rules[worst].numerosity > 0) return;
    this.population.remove(rules[worst]);
    set.removeAt(worst);
  }

  private insert(child: Rule, set: RuleSet<Rule>): void {
    const standIn = this.population.findStandIn(child, set);
    if (standIn) {
      if (standIn.mark === undefined) standIn.numerosity++;
    } else if (!this.population.isFull) {
      this.population.add(child);
      set.add(child);
    }
  }
}
