import { InputError } from "../../../core/errors.ts";
import type { GivenOptions } from "../../../core/options.ts";
import { Random, type RandomState, type Seed } from "../../../core/random.ts";
import { rulesFor } from "./catalogue.ts";
import {
  type ActionSpace,
  describeBadAction,
  isAction,
  type ObservationSpace,
  type Spaces,
} from "./environment.ts";
import { checkedState, checkResetOptions, type Lanes, type Rules } from "./rules.ts";

/** Every `step` returns this same object. Feature f of environment i is at `f * count + i`. */
export interface BatchStep {
  /** Where an episode ended, the first observation of the next. */
  readonly observations: Float64Array;
  readonly rewards: Float64Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** Where an episode ended, its last observation. Elsewhere the values mean nothing. */
  readonly finalObservations: Float64Array;
}

export interface BatchSnapshot {
  readonly state: readonly number[];
  readonly steps: readonly number[];
  readonly random: RandomState;
}

/** Environments times features: half a gigabyte an array. */
const MOST_VALUES = 2 ** 26;

/** Up to this length a loop is faster than a call of `set` or `fill`. */
const SHORT = 8;

function copy(from: ArrayLike<number>, to: Float64Array | Int32Array): void {
  if (to.length > SHORT) to.set(from);
  else for (let i = 0; i < to.length; i++) to[i] = from[i];
}

export class BatchEnvironment implements Spaces {
  readonly observationSpace: ObservationSpace;
  readonly actionSpace: ActionSpace;
  readonly stepLimit: number;
  readonly count: number;
  private readonly rules: Rules;
  private readonly lanes: Lanes;
  private readonly result: BatchStep;
  private random = new Random(Math.random());
  private isPlaying = false;
  private wasPlaced = false;
  private hasFlags = false;
  /** Counts calls of `step`. An episode's length is `clock` - `began`, so no counter needs raising. */
  private clock = 0;
  private readonly began: Float64Array;
  /** No episode reaches the step limit before `clock` is this. */
  private nextDeadline = 0;

  constructor(rules: Rules, count: number) {
    const features = rules.observationSpace.low.length;
    const most = Math.floor(MOST_VALUES / features);
    if (!Number.isInteger(count) || count < 1 || count > most) {
      throw new InputError(
        `a batch's size must be a whole number from 1 to ${most}, not ${count}.`,
      );
    }
    this.observationSpace = rules.observationSpace;
    this.actionSpace = rules.actionSpace;
    this.stepLimit = rules.stepLimit;
    this.count = count;
    this.rules = rules;
    this.lanes = rules.createLanes(count);
    this.began = new Float64Array(count);
    this.result = {
      // A copy of the state, so that a caller who scales it in place does not change the world.
      observations: new Float64Array(features * count),
      rewards: this.lanes.rewards,
      terminated: new Uint8Array(count),
      truncated: new Uint8Array(count),
      finalObservations: new Float64Array(features * count),
    };
  }

  /** Starts every episode, from `states` (one a lane) or else at random. */
  reset(options?: { readonly seed?: Seed; readonly states?: readonly ArrayLike<number>[] }): {
    readonly observations: Float64Array;
  } {
    const { lanes, count } = this;
    if (options !== undefined) checkResetOptions(options, ["seed", "states"]);
    const states = options?.states?.map((state) => checkedState(this.rules, state));
    if (states) this.checkLength(states.length, "states");
    if (options?.seed !== undefined) this.random = new Random(options.seed);
    for (let lane = 0; lane < count; lane++) {
      if (!states) this.rules.start(lanes, lane, this.random);
      else for (const [i, value] of states[lane].entries()) lanes.state[i * count + lane] = value;
    }
    this.began.fill(this.clock);
    this.nextDeadline = this.clock + this.stepLimit;
    this.isPlaying = true;
    this.wasPlaced = states !== undefined;
    this.result.observations.set(lanes.state);
    return { observations: this.result.observations };
  }

  /** An episode that ends starts again at once. Refused actions change nothing. */
  step(actions: ArrayLike<number>): BatchStep {
    if (!this.isPlaying) throw new InputError("no episode has begun. Call reset() before step().");
    const { lanes, result } = this;
    this.takeActions(actions);
    if (this.hasFlags) {
      result.terminated.fill(0);
      result.truncated.fill(0);
      this.hasFlags = false;
    }
    this.clock++;
    const endings = lanes.advance(this.wasPlaced);
    this.wasPlaced = false;
    // One-step rules end every lane.
    if (endings > SHORT && this.rules.startAll) this.restartAll();
    else for (let i = 0; i < endings; i++) this.restart(lanes.ended[i], result.terminated);
    if (this.clock >= this.nextDeadline) this.truncate();
    copy(lanes.state, result.observations);
    return result;
  }

  getState(): BatchSnapshot {
    if (!this.isPlaying) throw new InputError("no episode has begun. Call reset() first.");
    const steps = Array.from(this.began, (began) => this.clock - began);
    return { state: Array.from(this.lanes.state), steps, random: this.random.state };
  }

  /** Goes back to a snapshot of a batch with the same id and size. */
  setState({ state, steps, random }: BatchSnapshot): void {
    if (state?.length !== this.lanes.state.length || !Array.isArray(random)) {
      const remedy = "To start from states of your own, call reset({ states }).";
      throw new InputError(`setState takes what this batch's getState() returned. ${remedy}`);
    }
    const features = this.observationSpace.low;
    const states = steps.map((_, lane) => features.map((_, i) => state[i * steps.length + lane]));
    this.reset({ states });
    this.began.set(steps.map((played) => this.clock - played));
    this.nextDeadline = this.clock;
    this.random = new Random(random);
  }

  /** An independent copy, with the same future. */
  clone(): BatchEnvironment {
    const twin = new BatchEnvironment(this.rules, this.count);
    if (this.isPlaying) twin.setState(this.getState());
    return twin;
  }

  private checkLength(length: number | undefined, what: string): void {
    if (length === this.count) return;
    throw new InputError(`this batch takes ${what} in a list of ${this.count}, not ${length}.`);
  }

  private takeActions(actions: ArrayLike<number>): void {
    const { lanes, count, actionSpace } = this;
    this.checkLength(actions?.length, "actions");
    copy(actions, lanes.actions);
    if (actions instanceof Int32Array && lanes.actionBits() >>> 0 < actionSpace.n) return;
    for (let lane = 0; lane < count; lane++) {
      if (isAction(actions[lane], actionSpace)) continue;
      throw new InputError(`actions[${lane}]: ${describeBadAction(actions[lane], actionSpace)}`);
    }
  }

  private restart(lane: number, flags: Uint8Array): void {
    const { state, count } = this.lanes;
    const { finalObservations } = this.result;
    for (let at = lane; at < state.length; at += count) finalObservations[at] = state[at];
    flags[lane] = 1;
    this.hasFlags = true;
    this.began[lane] = this.clock;
    this.rules.start(this.lanes, lane, this.random);
  }

  private restartAll(): void {
    const { lanes, result } = this;
    result.finalObservations.set(lanes.state);
    result.terminated.fill(1);
    this.began.fill(this.clock);
    this.nextDeadline = this.clock + this.stepLimit;
    this.rules.startAll?.(lanes, this.random);
  }

  private truncate(): void {
    const { began, clock, stepLimit } = this;
    let earliest = clock;
    for (let lane = 0; lane < began.length; lane++) {
      if (clock - began[lane] >= stepLimit) this.restart(lane, this.result.truncated);
      if (began[lane] < earliest) earliest = began[lane];
    }
    this.nextDeadline = earliest + stepLimit;
  }
}

/** `count` copies of an environment, stepped together. */
export function makeBatch(id: string, count: number, options: GivenOptions = {}): BatchEnvironment {
  return new BatchEnvironment(rulesFor(id, options), count);
}
