// A model as text for people to read: one rule, state or action a line.
import { columns } from "../../../core/columns.ts";
import type { Encoding } from "../environments/encoding.ts";
import type {
  AnticipatoryRule,
  Bounds,
  LinearModel,
  Model,
  PayoffModel,
  TableModel,
} from "./model.ts";

const WILDCARD = "#";

function figure(value: number): string {
  return String(Number(value.toPrecision(4)));
}

function span([low, high]: Bounds): string {
  return low === high ? figure(low) : `${figure(low)}..${figure(high)}`;
}

/** Whether each bin is one whole number, so that codes can be shown as the values they stand for. */
function isExact({ low, high, bins }: Encoding, feature: number): boolean {
  return high[feature] - low[feature] === bins[feature] && Number.isInteger(low[feature] + 0.5);
}

function showCodes(encoding: Encoding, feature: number, [low, high]: Bounds): string {
  const first = isExact(encoding, feature) ? encoding.low[feature] + 0.5 : 0;
  return low === high ? String(first + low) : `${first + low}..${first + high}`;
}

function legend(encoding: Encoding): string[] {
  return encoding.bins.flatMap((bins, i) => {
    const range = `from ${figure(encoding.low[i])} to ${figure(encoding.high[i])}`;
    return isExact(encoding, i) ? [] : [`Feature ${i} is a bin, 0 to ${bins - 1}, ${range}.`];
  });
}

function anticipatoryRules(encoding: Encoding, rules: readonly AnticipatoryRule[]): string {
  const show = (part: AnticipatoryRule["condition"]) =>
    part.map((codes, i) => (codes ? showCodes(encoding, i, codes) : WILDCARD)).join(" ");
  const rows = rules.map((rule) => [
    show(rule.condition),
    String(rule.action),
    show(rule.effect),
    ...[rule.quality, rule.reward].map(figure),
    ...[rule.numerosity, rule.experience].map(String),
  ]);
  const header = ["condition", "action", "effect", "quality", "reward", "copies", "experience"];
  const key = `${WILDCARD} is any value in a condition, and no change in an effect.`;
  return [key, ...legend(encoding), "", columns([header, ...rows])].join("\n");
}

function sumOf([constant, ...slopes]: readonly number[]): string {
  const terms = slopes.map(
    (slope, i) => `${slope < 0 ? "-" : "+"} ${figure(Math.abs(slope))} x${i}`,
  );
  return [figure(constant), ...terms].join(" ");
}

function payoffRules({ encoding: { low, high }, rules }: PayoffModel): string {
  const valueAt = (i: number, position: number) => low[i] + position * (high[i] - low[i]);
  const rows = rules.map(
    ({ condition, action, weights, error, fitness, numerosity, experience }) => {
      const intervals = condition.map(([from, to], i) =>
        from === 0 && to === 1 ? WILDCARD : span([valueAt(i, from), valueAt(i, to)]),
      );
      // The weights apply to positions measured from the middle; people think in the features' units.
      const slopes = weights.slice(1).map((weight, i) => weight / (high[i] - low[i] || 1));
      const constant = slopes.reduce((sum, slope, i) => sum - slope * valueAt(i, 0.5), weights[0]);
      const figures = [figure(error), figure(fitness), String(numerosity), String(experience)];
      return [intervals.join(" "), String(action), sumOf([constant, ...slopes]), ...figures];
    },
  );
  const header = ["condition", "action", "payoff", "error", "fitness", "copies", "experience"];
  return `${WILDCARD} is any value.\n\n${columns([header, ...rows])}`;
}

function table({ actions, encoding, states, values, rules }: TableModel): string {
  const features = encoding.bins.length;
  const rows = Array.from({ length: states.length / features }, (_, state) => {
    const codes = states.slice(state * features, (state + 1) * features);
    const row = values.slice(state * actions, (state + 1) * actions);
    return { codes, row };
  })
    .sort((a, b) => a.codes.reduce((order, code, i) => order || code - b.codes[i], 0))
    .map(({ codes, row }) => [
      codes.map((code, i) => showCodes(encoding, i, [code, code])).join(" "),
      ...row.map((value) => (value === null ? "-" : figure(value))),
    ]);
  const header = ["state", ...Array.from({ length: actions }, (_, action) => `action ${action}`)];
  const before = rules ? [anticipatoryRules(encoding, rules), ""] : legend(encoding);
  const key = "The value of each action. The highest is played.";
  return [...before, key, "", columns([header, ...rows])].join("\n");
}

function linear({ weights }: LinearModel): string {
  const sums = weights.map((row, action) => `action ${action}: ${sumOf(row)}`);
  return ["The action with the highest sum is played. x0 is the first feature.", "", ...sums].join(
    "\n",
  );
}

export function describeModel(model: Model): string {
  switch (model.kind) {
    case "anticipatory":
      return `${anticipatoryRules(model.encoding, model.rules)}\n`;
    case "payoff":
      return `${payoffRules(model)}\n`;
    case "table":
      return `${table(model)}\n`;
    case "linear":
      return `${linear(model)}\n`;
    case "random":
      return "Every action is as likely as any other.\n";
  }
}
