import { InputError } from "../../../core/errors.ts";
import type { GivenOptions } from "../../../core/options.ts";
import { Random, type RandomState, type Seed } from "../../../core/random.ts";
import { rulesFor } from "./catalogue.ts";
import {
  type ActionSpace,
  describeBadAction,
  type Environment,
  isAction,
  type ObservationSpace,
  type Step,
} from "./environment.ts";
import { checkedState, checkResetOptions, type Lanes, type Rules } from "./rules.ts";

/** Everything that decides what an environment does next. It survives JSON. */
export interface Snapshot {
  readonly state: readonly number[];
  readonly steps: number;
  readonly isPlaying: boolean;
  readonly random: RandomState;
}

const RESET_OPTIONS = ["seed", "state"];

/** Written out for the usual lengths, where a literal is several times faster than a loop. */
function toArray(values: Float64Array): number[] {
  if (values.length === 1) return [values[0]];
  if (values.length === 2) return [values[0], values[1]];
  if (values.length === 4) return [values[0], values[1], values[2], values[3]];
  const array = new Array<number>(values.length);
  for (let i = 0; i < values.length; i++) array[i] = values[i];
  return array;
}

/** A batch of one. The lane is shared, and lent for each call, so that a clone costs very little. */
export class SingleEnvironment implements Environment {
  readonly observationSpace: ObservationSpace;
  readonly actionSpace: ActionSpace;
  readonly stepLimit: number;
  private readonly rules: Rules;
  private readonly lane: Lanes;
  private state: number[];
  private random: Random;
  private steps = 0;
  private isPlaying = false;

  constructor(rules: Rules, lane = rules.createLanes(1), random = new Random(Math.random())) {
    this.observationSpace = rules.observationSpace;
    this.actionSpace = rules.actionSpace;
    this.stepLimit = rules.stepLimit;
    this.rules = rules;
    this.lane = lane;
    this.state = toArray(lane.state).fill(0);
    this.random = random;
  }

  /** Starts an episode from `state`, or else from a random start. */
  reset(options?: { readonly seed?: Seed; readonly state?: ArrayLike<number> }): {
    readonly observation: number[];
  } {
    const { lane } = this;
    if (options !== undefined) checkResetOptions(options, RESET_OPTIONS);
    if (options?.state) lane.state.set(checkedState(this.rules, options.state));
    if (options?.seed !== undefined) this.random = new Random(options.seed);
    if (!options?.state) this.rules.start(lane, 0, this.random);
    this.steps = 0;
    this.isPlaying = true;
    return { observation: this.takeState() };
  }

  step(action: number): Step & { readonly observation: number[] } {
    if (!this.isPlaying || !isAction(action, this.actionSpace)) throw this.refusal(action);
    const { lane, state } = this;
    for (let i = 0; i < state.length; i++) lane.state[i] = state[i];
    lane.actions[0] = action;
    const terminated = lane.advance(true) > 0;
    const truncated = ++this.steps >= this.stepLimit && !terminated;
    this.isPlaying = !(terminated || truncated);
    return { observation: this.takeState(), reward: lane.rewards[0], terminated, truncated };
  }

  getState(): Snapshot {
    const { state, steps, isPlaying, random } = this;
    return { state: state.slice(), steps, isPlaying, random: random.state };
  }

  /** Goes back to a snapshot of an environment with the same id. */
  setState({ state, steps, isPlaying, random }: Snapshot): void {
    if (state?.length !== this.state.length || !Array.isArray(random)) {
      const remedy = "To start from a state of your own, call reset({ state }).";
      throw new InputError(`setState takes what this environment's getState() returned. ${remedy}`);
    }
    if (isPlaying) this.reset({ state });
    else this.state = state.slice();
    this.steps = steps;
    this.isPlaying = isPlaying;
    this.random = new Random(random);
  }

  /** An independent copy, with the same future. */
  clone(): SingleEnvironment {
    const copy = new SingleEnvironment(this.rules, this.lane, new Random(this.random.state));
    copy.state = this.state.slice();
    copy.steps = this.steps;
    copy.isPlaying = this.isPlaying;
    return copy;
  }

  /** Keeps the lane's state, and returns a copy that the caller may change. */
  private takeState(): number[] {
    const { lane, state } = this;
    for (let i = 0; i < state.length; i++) state[i] = lane.state[i];
    return toArray(lane.state);
  }

  private refusal(action: unknown): InputError {
    if (this.isPlaying) return new InputError(describeBadAction(action, this.actionSpace));
    const cause = this.steps > 0 ? "the episode has ended" : "no episode has begun";
    return new InputError(`${cause}. Call reset() before step().`);
  }
}

/** The last kind made. Cart Pole's lane is a WebAssembly memory, and a process can hold only so many. */
let latest: { readonly key: string; readonly rules: Rules; readonly lane: Lanes } | undefined;

/** An environment by id, such as `CartPole-v1` or `grid-20-v0`. */
export function make(id: string, options: GivenOptions = {}): SingleEnvironment {
  const key = JSON.stringify([id, options]);
  if (latest?.key !== key) {
    const rules = rulesFor(id, options);
    latest = { key, rules, lane: rules.createLanes(1) };
  }
  return new SingleEnvironment(latest.rules, latest.lane);
}
