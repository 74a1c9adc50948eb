import { compare, type PairedDifference } from "../analysis/compare.ts";
import { columns } from "../core/columns.ts";
import { plural } from "../core/errors.ts";
import { formatNumber, scoreDigits } from "../core/format.ts";
import { indent, print, printJson, tell } from "./output/terminal.ts";

const MOST_WINS_SHOWN = 5;

interface Flags {
  readonly entries?: string[];
  readonly json?: boolean;
}

function percent(chance: number): string {
  if (chance > 0.999) return "over 99.9%";
  return chance < 0.001 ? "under 0.1%" : `${(100 * chance).toFixed(1)}%`;
}

function conclusion({ first, second, interval }: PairedDifference): string {
  if (first.wins.length + second.wins.length === 0) return "They score the same everywhere.";
  if (interval === null) return "One instance cannot show which is better.";
  if (interval[0] > 0) return "The second is better.";
  if (interval[1] < 0) return "The first is better.";
  return "Neither is clearly better. More trials would narrow the interval.";
}

function describe(pair: PairedDifference, instances: readonly string[]): string {
  const { first, second, difference, interval, chanceOfImprovement } = pair;
  const digits = scoreDigits([first.score, second.score]);
  const signed = (value: number) => (value > 0 ? "+" : "") + value.toFixed(digits);
  const sides = Object.entries({ first, second }).map(([which, { entry, score, wins }]) => {
    const widest = wins.slice(0, MOST_WINS_SHOWN).map((name) => {
      const i = instances.indexOf(name);
      return `${name} (${formatNumber(Math.abs(second.scores[i] - first.scores[i]))})`;
    });
    return [which, entry, score.toFixed(digits), String(wins.length), widest.join(", ")];
  });
  const lines = [
    columns([["", "entry", "score", "wins", "by most on"], ...sides], [2, 3]),
    "",
    `second minus first: ${signed(difference)}` +
      (interval ? `, 95% interval ${interval.map(signed).join(" to ")}` : ""),
    ...(chanceOfImprovement === null
      ? []
      : [`chance of improvement: ${percent(chanceOfImprovement)}`]),
  ];
  return `${indent(lines.join("\n"))}\n\n${conclusion(pair)}`;
}

export async function run(first: string, second: string | undefined, flags: Flags): Promise<void> {
  const comparison = await compare({ first, second, entries: flags.entries, onNote: tell });
  if (flags.json) return printJson(comparison);
  const { contest, instances, pairs } = comparison;
  const isChanged = (pair: PairedDifference) =>
    pair.first.wins.length + pair.second.wins.length > 0;
  const isShown = (pair: PairedDifference) =>
    isChanged(pair) || pair.first.entry !== pair.second.entry;
  const unchanged = pairs.filter((pair) => !isShown(pair)).map((pair) => pair.first.entry);
  print(
    [
      `${contest}: ${plural(instances.length, "shared instance")}`,
      ...pairs.filter(isShown).map((pair) => describe(pair, instances)),
      ...(unchanged.length > 0 ? [`The same on every instance: ${unchanged.join(", ")}.`] : []),
    ].join("\n\n"),
  );
}
