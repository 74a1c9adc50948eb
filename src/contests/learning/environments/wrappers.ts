import { type EncodingOptions, encodingOf, Perception } from "./encoding.ts";
import { discrete, type Environment, type Observation } from "./environment.ts";

export interface DiscretiseOptions extends Omit<EncodingOptions, "bins"> {
  /** One number for all features, or one each. */
  readonly bins: number | readonly number[];
}

/** `Environment`, with whatever else the wrapped one's `reset` accepts. */
export interface Wrapped<Inner extends Environment> extends Environment {
  readonly unwrapped: Inner;
  reset(options?: Parameters<Inner["reset"]>[0]): { readonly observation: Observation };
}

/** Shows each feature as the number of its bin. Values out of bounds go in the end bins. */
export function discretise<Inner extends Environment>(
  inner: Inner,
  options: DiscretiseOptions,
): Wrapped<Inner> {
  const encoding = encodingOf(inner.observationSpace, { ...options, bins: [options.bins].flat() });
  const perception = new Perception(encoding);
  const encode = (observation: Observation) => {
    const { codes } = perception.read(observation);
    return encoding.bins.map((_, feature) => codes[feature]);
  };
  return {
    unwrapped: inner,
    observationSpace: discrete(encoding.bins),
    actionSpace: inner.actionSpace,
    stepLimit: inner.stepLimit,
    reset: (given) => ({ observation: encode(inner.reset(given).observation) }),
    step(action) {
      const { observation, reward, terminated, truncated } = inner.step(action);
      return { observation: encode(observation), reward, terminated, truncated };
    },
  };
}
