import { columns } from "../core/columns.ts";
import type { Builtin, Contest } from "../core/contest.ts";
import { plural } from "../core/errors.ts";
import type { OptionSpecs } from "../core/options.ts";
import { listContests, loadContest } from "../judge/contests.ts";
import { indent, print } from "./output/terminal.ts";

function optionTable(specs: OptionSpecs): string {
  return indent(
    columns(
      Object.entries(specs).map(([key, option]) => [`${key}=${option.default}`, option.help]),
    ),
  );
}

function solverList(solvers: Readonly<Record<string, Builtin>>, prefix = ""): string {
  const lines = Object.entries(solvers).map(([name, { summary, parameters = {} }]) =>
    `${prefix}${name}  ${summary}\n${optionTable(parameters)}`.trimEnd(),
  );
  return indent(lines.join("\n"));
}

function describeTraining({ trainer, builtins }: Contest): string[] {
  if (!trainer) return [];
  if (trainer.methods === builtins) return ["Each is also a method for train --method."];
  return [`Methods, for train --method:\n${solverList(trainer.methods)}`];
}

function describe(contest: Contest): string {
  const official = plural(contest.trials, contest.instances?.noun ?? "trial");
  return [
    `${contest.id}  ${contest.summary}\nAn official run plays ${official}.`,
    `Options, for --set:\n${optionTable(contest.options) || "  none"}`,
    `Built-in entries:\n${solverList(contest.builtins, "builtin:")}`,
    ...describeTraining(contest),
  ].join("\n\n");
}

export async function run(id: string | undefined): Promise<void> {
  if (id !== undefined) return print(describe(await loadContest(id)));
  const rows = (await listContests()).map((contest) => [contest.id, contest.summary]);
  print(`${columns(rows)}\n\nFor a contest's options and built-in entries: tiltyard list CONTEST`);
}
