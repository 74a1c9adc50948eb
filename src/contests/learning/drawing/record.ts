// What a kept trial records for its replay. A model can be megabytes, so only a portrait of it is.
import type { Interval } from "../../../core/statistics.ts";
import { midpoint } from "../environments/encoding.ts";
import type { Spaces } from "../environments/environment.ts";
import type { Model } from "../learners/model.ts";
import { policyOf } from "../learners/policy.ts";
import { type Stage, stageOf } from "./stages.ts";

/** Where a rule applies, in the features' own units. `null` is anywhere. */
export interface Region {
  readonly action: number;
  readonly ranges: readonly (Interval | null)[];
}

export interface Portrait {
  /** The actions played at each point of the stage's map, a bit each, row by row from the top. */
  readonly choices: readonly number[];
  readonly rules: number;
  readonly strongest: readonly Region[];
}

const DIGIT_0 = 48;
const MOST_WHOLE_VALUES = { line: 256, plane: 50 };
const REAL_SAMPLES = 48;
const MOST_ACTIONS = 30;
const MOST_REGIONS = 16;
/** A policy settles ties by chance, so it is asked often enough to show them. */
const ASKS = 8;

export function writeActions(actions: readonly number[]): string {
  const codes = new Uint16Array(actions.length);
  for (let i = 0; i < codes.length; i++) codes[i] = DIGIT_0 + actions[i];
  return new TextDecoder("utf-16le").decode(codes);
}

export function actionAt(actions: string, step: number): number {
  return actions.charCodeAt(step) - DIGIT_0;
}

/** The values of a feature at which the policy is mapped. */
export function samplesOf({ ranges, isDiscrete, axes }: Stage, feature: number): number[] {
  const [low, high] = ranges[feature];
  const most = MOST_WHOLE_VALUES[axes.length > 1 ? "plane" : "line"];
  const length = isDiscrete ? Math.min(high - low, most) : REAL_SAMPLES;
  const values = Array.from({ length }, (_, i) => low + ((i + 0.5) * (high - low)) / length);
  return isDiscrete ? values.map(Math.round) : values;
}

function choicesOf(model: Model, stage: Stage): number[] {
  const policy = policyOf(model);
  const [across, up] = stage.axes;
  const state = [...stage.held];
  return (up === undefined ? [0] : samplesOf(stage, up).reverse()).flatMap((y) =>
    samplesOf(stage, across).map((x) => {
      state[across] = x;
      if (up !== undefined) state[up] = y;
      let played = 0;
      for (let ask = 0; ask < ASKS; ask++) played |= 1 << policy.act(state);
      return played;
    }),
  );
}

function strongestOf(model: Model): Region[] {
  if (model.kind === "linear" || model.kind === "random") return [];
  const { encoding } = model;
  const { low, high, bins } = encoding;
  const top = <Rule>(rules: readonly Rule[], strength: (rule: Rule) => number) =>
    rules.toSorted((a, b) => strength(b) - strength(a)).slice(0, MOST_REGIONS);
  const short = (ends: number[]) =>
    ends.map((end) => Number(end.toPrecision(6))) as [number, number];
  if (model.kind === "payoff") {
    // The best-founded of those that expect a good payoff: the others say what not to do.
    return top(model.rules, ({ fitness, weights }) => fitness * weights[0]).map(
      ({ action, condition }) => ({
        action,
        ranges: condition.map((ends, i) =>
          ends[0] <= 0 && ends[1] >= 1
            ? null
            : short(ends.map((at) => low[i] + at * (high[i] - low[i]))),
        ),
      }),
    );
  }
  // A rule that foresees no change is never played.
  const acting = (model.rules ?? []).filter(({ effect }) => effect.some(Boolean));
  return top(
    acting,
    ({ quality, numerosity, experience }) => quality * numerosity * Math.log1p(experience),
  ).map(({ action, condition }) => ({
    action,
    ranges: condition.map((codes, i) => {
      if (!codes) return null;
      if (bins[i] === 1) return [low[i], high[i]];
      return short([midpoint(encoding, i, codes[0] - 0.5), midpoint(encoding, i, codes[1] + 0.5)]);
    }),
  }));
}

export function portraitOf(model: Model, id: string, spaces: Spaces): Portrait | undefined {
  if (model.kind === "random" || model.actions > MOST_ACTIONS) return undefined;
  const rules = "rules" in model ? (model.rules?.length ?? 0) : 0;
  return { choices: choicesOf(model, stageOf(id, spaces)), rules, strongest: strongestOf(model) };
}
