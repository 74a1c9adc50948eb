import type { Random } from "../../../core/random.ts";

/** The action with the highest of the `actions` values from `first` on. Ties go to chance. */
export function bestAction(
  values: ArrayLike<number>,
  first: number,
  actions: number,
  random: Random,
): number {
  let chosen = 0;
  let ties = 1;
  for (let action = 1; action < actions; action++) {
    const value = values[first + action];
    if (value > values[first + chosen]) {
      chosen = action;
      ties = 1;
    } else if (value === values[first + chosen] && random.below(++ties) === 0) chosen = action;
  }
  return chosen;
}

export function bestValue(values: ArrayLike<number>, first: number, actions: number): number {
  let best = values[first];
  for (let action = 1; action < actions; action++) {
    if (values[first + action] > best) best = values[first + action];
  }
  return best;
}
