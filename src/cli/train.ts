import { columns } from "../core/columns.ts";
import { plural } from "../core/errors.ts";
import { formatNumber } from "../core/format.ts";
import { parseAssignments } from "../core/options.ts";
import { shellCommand } from "../core/shell.ts";
import { loadContest } from "../judge/contests.ts";
import { type TrainProgress, train } from "../train/train.ts";
import { formatDuration, statusDisplay } from "./output/progress.ts";
import { indent, interruptible, print, printJson, tell } from "./output/terminal.ts";

interface Flags {
  readonly method?: string;
  readonly time?: string;
  readonly evaluations?: string;
  readonly against?: string[];
  readonly seed?: string;
  readonly set?: string[];
  readonly workers?: string;
  readonly out: string;
  readonly resume?: boolean;
  readonly json?: boolean;
}

function describeProgress(
  { evaluations, seconds, share, figures }: TrainProgress,
  noun: string,
): string {
  const spent = share === undefined ? "" : ` (${Math.min(100, Math.floor(100 * share))}%)`;
  const standing = Object.entries(figures).map(
    ([name, value]) => `, ${name} ${formatNumber(value)}`,
  );
  return `training: ${plural(evaluations, noun)} in ${formatDuration(seconds)}${spent}${standing.join("")}`;
}

export async function run(contest: string, { set = [], json, ...flags }: Flags): Promise<void> {
  const noun = (await loadContest(contest)).trainer?.evaluation ?? "evaluation";
  const show = statusDisplay();
  await interruptible(async (signal) => {
    const result = await train({
      ...flags,
      contest,
      options: parseAssignments(set),
      signal,
      onNote: tell,
      onProgress: (progress) => show(() => describeProgress(progress, noun)),
    });
    tell(`Wrote ${result.files.join(", ")}.`);
    if (json) printJson(result);
    else {
      const { method, seed, evaluations, figures } = result;
      const rows = Object.entries(figures).map(([name, value]) => [name, formatNumber(value)]);
      print(`${result.contest}: ${method}, seed ${seed}, ${plural(evaluations, noun)}\n`);
      print(`${indent(columns(rows, [1]))}\n`);
      print(`Judge it with: ${shellCommand(["tiltyard", "judge", contest, flags.out])}`);
    }
    if (result.interrupted) tell("Stopped early. Add --resume to the same command to carry on.");
    signal.throwIfAborted();
  });
}
