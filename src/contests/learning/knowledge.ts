import { Random } from "../../core/random.ts";
import { type Encoding, midpoint } from "./environments/encoding.ts";
import type { Observation } from "./environments/environment.ts";
import type { Rules } from "./environments/rules.ts";
import { SingleEnvironment } from "./environments/single.ts";
import type { WorldModel } from "./learners/learner.ts";

export type Transition = readonly [before: Observation, action: number, after: Observation];

/** Past this many numbers in all the states, a fixed random sample of states stands for them. */
const MOST_VALUES = 300_000;

/**
 * The transitions that knowledge is measured on: every action in every state but the goal, with a
 * real feature at the midpoints of its bins. A bump into a wall is not one. Cart Pole has none.
 */
export function transitionsOf(rules: Rules, encoding: Encoding): Transition[] {
  const { kind, high } = rules.observationSpace;
  if (kind === "box" && !rules.hasValidationBit) return [];
  const sizes = kind === "box" ? [...encoding.bins] : high.map((top) => top + 1);
  if (rules.hasValidationBit) sizes.pop();
  const total = sizes.reduce((product, size) => product * size);
  const count = Math.min(total, Math.ceil(MOST_VALUES / sizes.length));
  const random = new Random("knowledge");
  const environment = new SingleEnvironment(rules);
  const transitions: Transition[] = [];
  for (let index = 0; index < count; index++) {
    let digits = index;
    const state = sizes.map((size, feature) => {
      const code = count === total ? digits % size : random.below(size);
      digits = Math.floor(digits / size);
      return kind === "box" ? Math.max(0, Math.min(1, midpoint(encoding, feature, code))) : code;
    });
    if (rules.isGoal?.(state)) continue;
    const before = environment.reset({ state }).observation;
    for (let action = 0; action < rules.actionSpace.n; action++) {
      const after = environment.clone().step(action).observation;
      const isBump = !rules.hasValidationBit && after.every((value, i) => value === before[i]);
      if (!isBump) transitions.push([before, action, after]);
    }
  }
  return transitions;
}

/** The share of the transitions that a model predicts, from at most `most` spread among them. */
export function knowledge(model: WorldModel, transitions: readonly Transition[], most = Infinity) {
  const count = Math.min(transitions.length, most);
  const random = new Random("sample");
  let known = 0;
  for (let i = 0; i < count; i++) {
    const [before, action, after] =
      count < transitions.length ? random.pick(transitions) : transitions[i];
    if (model.predicts(before, action, after)) known++;
  }
  return known / count;
}
