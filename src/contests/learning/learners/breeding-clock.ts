import type { RuleSet } from "./rule-index.ts";

/**
 * An action set breeds once its rules, counted by numerosity, have waited more than `interval` steps
 * on average. If they have, this restarts their wait and returns their number, and otherwise 0.
 */
export function claimBreeding(
  { rules, size }: RuleSet<{ readonly numerosity: number; bredAt: number }>,
  time: number,
  interval: number,
): number {
  let copies = 0;
  let waited = 0;
  for (let i = 0; i < size; i++) {
    copies += rules[i].numerosity;
    waited += rules[i].numerosity * (time - rules[i].bredAt);
  }
  if (waited <= interval * copies) return 0;
  for (let i = 0; i < size; i++) rules[i].bredAt = time;
  return copies;
}
