// What to call an environment's features and actions, and where to cut through its states.
import type { Interval } from "../../../core/statistics.ts";
import { encodingOf } from "../environments/encoding.ts";
import type { Spaces } from "../environments/environment.ts";

export interface Stage {
  readonly kind: "cart-pole" | "multiplexer" | "chain" | "plain";
  /** Without the validation bit of a one-step problem. */
  readonly features: readonly string[];
  readonly actions: readonly string[];
  /** Where each action leads on the policy's map, with y upwards, if it is a direction. */
  readonly arrows?: readonly (readonly [number, number])[];
  /** The part of each feature's range that is shown. */
  readonly ranges: readonly Interval[];
  /** The one or two features along which the policy is mapped, and where the others are held. */
  readonly axes: readonly number[];
  readonly held: readonly number[];
  readonly goal?: readonly number[];
  readonly isDiscrete: boolean;
}

const LEFT_AND_RIGHT: Partial<Stage> = {
  actions: ["left", "right"],
  arrows: [
    [-1, 0],
    [1, 0],
  ],
};
const CLASSES = ["class 0", "class 1"];

function numbered(noun: string, count: number): string[] {
  return Array.from({ length: count }, (_, i) => `${noun} ${i}`);
}

export function addressBitsOf(inputs: number): number {
  return Math.floor(Math.log2(inputs - 1));
}

function particulars(id: string, { low, high, kind }: Spaces["observationSpace"]): Partial<Stage> {
  const inputs = low.length - 1;
  if (/^corridor-\d+-v0$/.test(id)) return { ...LEFT_AND_RIGHT, features: ["cell"], goal: high };
  if (/^fsw-\d+-v0$/.test(id)) return { kind: "chain", features: ["state"], goal: high };
  if (/^grid-\d+-v0$/.test(id)) {
    const arrows = [
      [-1, 0],
      [1, 0],
      [0, 1],
      [0, -1],
    ] as const;
    return { features: ["x", "y"], actions: ["left", "right", "up", "down"], arrows, goal: high };
  }
  if (/^checkerboard-\d+D-\d+div-v0$/.test(id)) {
    return {
      features: numbered("input", inputs),
      actions: CLASSES,
      axes: [0, 1].slice(0, inputs),
      held: [...new Array(inputs).fill(0.01), 0],
    };
  }
  if (/^(real|boolean)-multiplexer-\d+bit-v0$/.test(id)) {
    const bits = addressBitsOf(inputs);
    return {
      kind: "multiplexer",
      features: [...numbered("address", bits), ...numbered("data", inputs - bits)],
      actions: CLASSES,
      axes: [bits - 1, bits],
      held: [...new Array(inputs).fill(kind === "box" ? 0.1 : 0), 0],
    };
  }
  if (!/^CartPole(-\d+deg)?-v[01]$/.test(id)) return {};
  return {
    ...LEFT_AND_RIGHT,
    kind: "cart-pole",
    features: ["position", "velocity", "angle", "angular velocity"],
    // Its declared bounds are twice what ends an episode, or else infinite.
    ranges: [high[0] / 2, 3, high[2] / 2, 2].map((bound) => [-bound, bound]),
    axes: [2, 3],
  };
}

/** A user's own environment gets the defaults: its first two features, at the middle of the rest. */
export function stageOf(id: string, { observationSpace: space, actionSpace }: Spaces): Stage {
  const { low, high } = encodingOf(space);
  const isDiscrete = space.kind === "discrete";
  const middles = low.map((least, i) => (least + high[i]) / 2);
  return {
    kind: "plain",
    features: numbered("feature", low.length),
    actions: numbered("action", actionSpace.n),
    ranges: low.map((least, i) => [least, high[i] > least ? high[i] : least + 1]),
    axes: [0, 1].slice(0, low.length),
    held: isDiscrete ? middles.map(Math.floor) : middles,
    isDiscrete,
    ...particulars(id, space),
  };
}
