// Ways to choose an action from a match set.
import type { Random } from "../../../../core/random.ts";
import type { RuleSet } from "../rule-index.ts";
import type { Rule } from "./rule.ts";

export type Voter = Pick<Rule, "action" | "quality" | "reward" | "numerosity" | "predictsChange">;

/** The action of the strongest rule that predicts a change. Ties, and no such rule, go to chance. */
export function greedyAction({ rules, size }: RuleSet<Voter>, actions: number, random: Random) {
  let best = -Infinity;
  let action = -1;
  let ties = 0;
  for (let i = 0; i < size; i++) {
    const rule = rules[i];
    if (!rule.predictsChange) continue;
    const strength = rule.quality * rule.reward * rule.numerosity;
    if (strength > best) {
      best = strength;
      action = rule.action;
      ties = 1;
    } else if (strength === best && random.below(++ties) === 0) action = rule.action;
  }
  return action < 0 ? random.below(actions) : action;
}

/** What a state is worth: the highest quality times reward among rules that predict a change. */
export function stateValue({ rules, size }: RuleSet<Rule>): number {
  let best = -Infinity;
  for (let i = 0; i < size; i++) {
    const fitness = rules[i].quality * rules[i].reward;
    if (rules[i].predictsChange && fitness > best) best = fitness;
  }
  return best === -Infinity ? 0 : best;
}

function actionWithLeast(actions: number, measure: (action: number) => number): number {
  let least = Infinity;
  let chosen = 0;
  for (let action = 0; action < actions; action++) {
    const value = measure(action);
    if (value < least) {
      least = value;
      chosen = action;
    }
  }
  return chosen;
}

/** Action delay: an action with no rule, or else that of the rule applied longest ago. */
export function mostDelayedAction({ rules, size }: RuleSet<Rule>, actions: number): number {
  return actionWithLeast(actions, (action) => {
    let earliest = Infinity;
    for (let i = 0; i < size; i++) {
      if (rules[i].action === action) earliest = Math.min(earliest, rules[i].appliedAt);
    }
    return earliest === Infinity ? -1 : earliest;
  });
}

/** Knowledge array: the action whose rules have the lowest mean quality. */
export function leastKnownAction({ rules, size }: RuleSet<Rule>, actions: number): number {
  return actionWithLeast(actions, (action) => {
    let quality = 0;
    let copies = 0;
    for (let i = 0; i < size; i++) {
      if (rules[i].action !== action) continue;
      quality += rules[i].quality * rules[i].numerosity;
      copies += rules[i].numerosity;
    }
    return quality / (copies || 1);
  });
}

export function selectAction(matches: RuleSet<Rule>, action: number, into: RuleSet<Rule>): void {
  into.size = 0;
  for (let i = 0; i < matches.size; i++) {
    if (matches.rules[i].action === action) into.add(matches.rules[i]);
  }
}
