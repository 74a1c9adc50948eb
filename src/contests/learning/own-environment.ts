// A contest on a user's environment, which is held to its declared spaces at every step.
import type { Contest } from "../../core/contest.ts";
import { InputError } from "../../core/errors.ts";
import type { OptionSpecs, OptionsOf } from "../../core/options.ts";
import { type Definition, defineLearningContest } from "./define.ts";
import type { Environment, Observation, Spaces } from "./environments/environment.ts";
import { LEARNERS } from "./learners/catalogue.ts";

function faultInSpaces({ observationSpace, actionSpace, stepLimit }: Spaces): string | undefined {
  const { kind, low, high } = observationSpace ?? {};
  const isBound = kind === "discrete" ? Number.isInteger : (bound: number) => bound >= -Infinity;
  const isSpace =
    (kind === "discrete" || kind === "box") &&
    low?.length > 0 &&
    low.length === high?.length &&
    low.every((bound, i) => isBound(bound) && isBound(high[i]) && bound <= high[i]);
  if (!isSpace)
    return "observationSpace must be discrete([size, ...]) or box([low, ...], [high, ...])";
  if (!(Number.isInteger(actionSpace?.n) && actionSpace.n > 0)) {
    return "actionSpace must be { n }, the number of actions";
  }
  if (!(stepLimit >= 1)) return "stepLimit must be the longest episode, or Infinity";
  return undefined;
}

/** Checks what an environment returns, copies its observations, and cuts it off at its step limit. */
function checked(id: string, make: () => Environment): Environment {
  const refuse = (cause: string) => new InputError(`the environment ${id}: ${cause}.`);
  function call<Result>(name: string, method: () => Result): Result {
    try {
      return method();
    } catch (error) {
      const [message, where = ""] = String((error as Error)?.stack ?? error).split("\n");
      throw refuse(`${name} threw ${message} ${where.trim()}`.trim());
    }
  }

  const inner = call("make", make);
  const fault = faultInSpaces(inner ?? {});
  if (fault) throw refuse(fault);
  const { observationSpace, actionSpace, stepLimit } = inner;
  const { kind, low, high } = observationSpace;

  function copyOf(name: string, observation: Observation | undefined): Observation {
    if (observation?.length !== low.length) {
      throw refuse(`${name} must return { observation }, a list of length ${low.length}`);
    }
    return low.map((least, i) => {
      const value = observation[i];
      // A real may overshoot, as simulations do on their last step; learners clip it.
      if (kind === "box" && Number.isFinite(value)) return value;
      if (Number.isInteger(value) && value >= least && value <= high[i]) return value;
      const expected = kind === "box" ? "finite" : `a whole number from ${least} to ${high[i]}`;
      throw refuse(`${name} returned ${value} for feature ${i}, which must be ${expected}`);
    });
  }

  let steps = 0;
  return {
    observationSpace,
    actionSpace,
    stepLimit,
    reset(options = {}) {
      steps = 0;
      return {
        observation: copyOf("reset", call("reset", () => inner.reset(options))?.observation),
      };
    },
    step(action) {
      const step = call("step", () => inner.step(action));
      const observation = copyOf("step", step?.observation);
      const { reward, terminated } = step;
      if (!Number.isFinite(reward)) throw refuse(`step returned the reward ${reward}`);
      if (typeof terminated !== "boolean")
        throw refuse("step must return terminated: true or false");
      const truncated = !terminated && (++steps >= stepLimit || Boolean(step.truncated));
      return { observation, reward, terminated, truncated };
    },
  };
}

export interface OwnEnvironment<Specs extends OptionSpecs>
  extends Omit<Definition<OptionsOf<Specs>>, "summary" | "options"> {
  readonly summary?: string;
  /** What `--set` may change, beside `steps` and `episodes`. `make` receives their values. */
  readonly options?: Specs;
}

/** A contest with every built-in learner, for a module's default export. */
export function learningContest<Specs extends OptionSpecs>(own: OwnEnvironment<Specs>): Contest {
  const { id, summary = "A learning environment", options = {} } = own;
  const taken = ["steps", "episodes", "time-limit", "memory-limit"].find((key) => key in options);
  if (taken) throw new InputError(`the environment ${id} may not have an option called ${taken}.`);
  const namesake = Object.keys(own.learners ?? {}).find((name) => name in LEARNERS);
  if (namesake)
    throw new InputError(`there is a built-in learner called ${namesake}. Rename yours.`);
  return defineLearningContest({
    ...(own as Definition),
    summary,
    options,
    make: (given) => checked(id, () => own.make(given as OptionsOf<Specs>)),
  });
}
