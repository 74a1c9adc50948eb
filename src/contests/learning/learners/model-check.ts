// Checks a model that came from a file. A schema library would add 35 ms to every command on an
// environment, and most of what matters here is one field's length against another's.
import { MOST_BINS } from "../environments/encoding.ts";
import type { Model } from "./model.ts";
import { indexOfStates } from "./state-index.ts";

/** Returns nothing for a good value, and otherwise the path below it and what was expected there. */
type Check = (value: unknown) => string | undefined;

const MOST_FEATURES = 4096;
const MOST_ACTIONS = 65_536;

function is(expected: string, isGood: (value: unknown) => boolean): Check {
  return (value) => (isGood(value) ? undefined : ` must be ${expected}`);
}

function whole(min: number, max: number): Check {
  return is(
    `a whole number from ${min} to ${max}`,
    (value) => Number.isInteger(value) && Number(value) >= min && Number(value) <= max,
  );
}

function list(item: Check, min = 0, max = min || Infinity): Check {
  return (value) => {
    if (!Array.isArray(value)) return " must be a list";
    if (value.length < min || value.length > max) {
      return ` must have ${min === max ? min : `${min} to ${max}`} items, not ${value.length}`;
    }
    const index = value.findIndex((each) => item(each) !== undefined);
    return index < 0 ? undefined : `[${index}]${item(value[index])}`;
  };
}

function fields(checks: Readonly<Record<string, Check>>): Check {
  return (value) => {
    if (typeof value !== "object" || value === null) return " must be an object";
    for (const [key, check] of Object.entries(checks)) {
      const fault = check((value as Record<string, unknown>)[key]);
      if (fault) return `.${key}${fault}`;
    }
    return undefined;
  };
}

function oneOf(...words: string[]): Check {
  return is(`one of ${words.join(", ")}`, (value) => words.includes(value as string));
}

function orNull(check: Check): Check {
  return (value) => (value === null ? undefined : check(value));
}

function interval(end: Check): Check {
  const ordered = is("low, then high", (value) => (value as number[])[0] <= (value as number[])[1]);
  return (value) => list(end, 2)(value) ?? ordered(value);
}

const NUMBER = is("a number", Number.isFinite);
const POSITION = is(
  "from 0 to 1",
  (value) => typeof value === "number" && value >= 0 && value <= 1,
);
const CODE = whole(0, MOST_BINS - 1);
const COUNT = whole(0, Number.MAX_SAFE_INTEGER);

/** `undefined` for a model that ignores its observations. */
export function featuresOf(model: Model): number | undefined {
  if (model.kind === "random") return undefined;
  return model.kind === "linear" ? model.weights[0].length - 1 : model.encoding.bins.length;
}

/** The checks in order. Each may rely on those before it having passed. */
function* checksOf(model: Model): Generator<Readonly<Record<string, Check>>> {
  yield {
    kind: oneOf("anticipatory", "payoff", "table", "linear", "random"),
    actions: whole(1, MOST_ACTIONS),
  };
  if (model.kind === "random") return;
  if (model.kind === "linear") {
    yield { weights: list(list(NUMBER, 2, MOST_FEATURES + 1), model.actions) };
    yield { weights: list(list(NUMBER, model.weights[0].length)) };
    return;
  }
  yield { encoding: fields({ bins: list(whole(1, MOST_BINS), 1, MOST_FEATURES) }) };
  const features = model.encoding.bins.length;
  const bounds = list(NUMBER, features);
  yield { encoding: fields({ low: bounds, high: bounds, rounding: oneOf("floor", "nearest") }) };
  const rule = { action: whole(0, model.actions - 1), numerosity: COUNT, experience: COUNT };
  if (model.kind === "payoff") {
    const condition = list(interval(POSITION), features);
    const weights = list(NUMBER, 1, features + 1);
    yield { rules: list(fields({ ...rule, condition, weights, error: NUMBER, fitness: NUMBER })) };
    return;
  }
  if (model.kind === "anticipatory" || model.rules !== undefined) {
    const part = list(orNull(interval(CODE)), features);
    const anticipation = { condition: part, effect: part, quality: NUMBER, reward: NUMBER };
    yield { rules: list(fields({ ...rule, ...anticipation })) };
  }
  if (model.kind === "table") {
    yield { states: list(CODE) };
    const states = Math.ceil(model.states.length / features);
    yield {
      states: list(CODE, states * features, states * features),
      values: list(orNull(NUMBER), states * model.actions, states * model.actions),
    };
    yield {
      states: is("all different", () => indexOfStates(model.states, features).size === states),
    };
  }
}

export function checkModel(data: object, refuse: (cause: string) => Error): Model {
  for (const checks of checksOf(data as Model)) {
    const fault = fields(checks)(data);
    if (fault) throw refuse(`${fault.slice(1)}.`);
  }
  return data as Model;
}
