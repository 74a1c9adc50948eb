// All that sets ACS2 and rACS apart: what a rule may say about one feature.
import type { Random } from "../../../../core/random.ts";
import { MOST_BINS, type Perception } from "../../environments/encoding.ts";
import type { Rule } from "./rule.ts";

export interface Alphabet {
  /** The wildcard is the interval from 0 to this. */
  readonly top: number;
  /** Makes the rule expect `feature` to change as it did. */
  specify(rule: Rule, feature: number, before: Perception, after: Perception): void;
  mutate(rule: Rule, chance: number): void;
}

/** ACS2: one code, or the wildcard. */
export function symbols(random: Random): Alphabet {
  // Above every code, so that a feature with one bin can still be specified.
  const top = MOST_BINS;
  return {
    top,
    specify(rule, feature, before, after) {
      rule.setCondition(feature, before.codes[feature], before.codes[feature]);
      rule.effect[2 * feature] = after.codes[feature];
      rule.effect[2 * feature + 1] = after.codes[feature];
    },
    mutate(rule, chance) {
      for (let feature = 0; 2 * feature < rule.condition.length; feature++) {
        if (rule.isWild(rule.condition, feature)) continue;
        if (random.chance(chance)) rule.setCondition(feature, 0, top);
      }
    },
  };
}

/** rACS: any interval of codes. */
export function intervals(
  bits: number,
  coverNoise: number,
  mutationNoise: number,
  random: Random,
): Alphabet {
  const top = 2 ** bits - 1;
  const codeAt = (position: number) => Math.max(0, Math.min(top, Math.floor(position * (top + 1))));

  function surround(part: number[], feature: number, position: number, noise: number): void {
    part[2 * feature] = codeAt(position - noise);
    part[2 * feature + 1] = codeAt(position + noise);
  }

  function shifted(code: number, chance: number): number {
    if (!random.chance(chance)) return code;
    return codeAt((code + 0.5) / (top + 1) + random.between(-mutationNoise, mutationNoise));
  }

  return {
    top,
    specify(rule, feature, before, after) {
      const noise = random.between(0, coverNoise);
      surround(rule.condition, feature, before.positions[feature], noise);
      surround(rule.effect, feature, after.positions[feature], noise);
      // An effect that spanned every code would read as "unchanged".
      if (rule.isWild(rule.effect, feature)) {
        surround(rule.effect, feature, after.positions[feature], 0);
      }
    },
    mutate(rule, chance) {
      const { condition } = rule;
      for (let feature = 0; 2 * feature < condition.length; feature++) {
        if (rule.isWild(condition, feature)) continue;
        const low = condition[2 * feature];
        const high = condition[2 * feature + 1];
        const ends = [shifted(low, chance), shifted(high, chance)];
        // Only outwards: specialising is anticipatory learning's job, and generalising is ours.
        rule.setCondition(feature, Math.min(low, ...ends), Math.max(high, ...ends));
      }
    },
  };
}
