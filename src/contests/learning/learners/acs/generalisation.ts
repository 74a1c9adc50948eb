// Genetic generalisation: breed more general versions of an action set's accurate rules, and keep
// the set small by removing its worst.
import type { Random } from "../../../../core/random.ts";
import { claimBreeding } from "../breeding-clock.ts";
import type { RuleSet } from "../rule-index.ts";
import type { Alphabet } from "./alphabets.ts";
import type { SharedParameters } from "./parameters.ts";
import type { Population } from "./population.ts";
import { Rule, sameIntervals } from "./rule.ts";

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

function specifiesAnything({ breadth, top, condition }: Rule): boolean {
  return 2 * breadth < top * condition.length;
}

export class Generalisation {
  private readonly population: Population;
  private readonly alphabet: Alphabet;
  private readonly parameters: SharedParameters;
  private readonly random: Random;
  /** Most children exist already, so they are drafted here and copied only if they are new. */
  private readonly first: Rule;
  private readonly second: Rule;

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
    this.first = Rule.blank(population.encoding.bins.length, alphabet.top);
    this.second = this.first.offspring(0);
  }

  /** Runs if the set is due. */
  apply(set: RuleSet<Rule>, time: number): void {
    const copies = claimBreeding(set, time, this.parameters.theta_ga);
    if (copies > 0) this.breed(set, copies, time);
  }

  private breed(set: RuleSet<Rule>, copies: number, time: number): void {
    const { mu, chi, theta_as } = this.parameters;
    const first = this.first.inherit(this.select(set), time);
    const second = this.second.inherit(this.select(set), time);
    this.alphabet.mutate(first, mu);
    this.alphabet.mutate(second, mu);
    if (this.random.chance(chi) && sameIntervals(first.effect, second.effect)) {
      this.cross(first, second);
    }
    const keepsFirst = specifiesAnything(first.seal());
    const keepsSecond = specifiesAnything(second.seal()) && !second.equals(first);
    const excess = copies + Number(keepsFirst) + Number(keepsSecond) - theta_as;
    for (let i = 0; i < excess; i++) this.removeCopy(set);
    if (keepsFirst) this.insert(first, set, time);
    if (keepsSecond) this.insert(second, set, time);
  }

  private select({ rules, size }: RuleSet<Rule>): Rule {
    if (size === 1) return rules[0];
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
    let worst = set.size === 1 ? 0 : -1;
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

  private insert(draft: Rule, set: RuleSet<Rule>, time: number): void {
    const standIn = this.population.findStandIn(draft, set, time);
    if (standIn) {
      if (standIn.mark === undefined) standIn.numerosity++;
    } else if (!this.population.isFull) this.population.adopt(draft, draft.quality / 2, set, time);
  }
}
