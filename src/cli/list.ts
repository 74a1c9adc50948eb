import type { Contest } from "../core/contest.ts";
import { plural } from "../core/errors.ts";
import type { OptionSpecs } from "../core/options.ts";
import { listContests, loadContest } from "../judge/contests.ts";
import { columns, indent, print } from "./output/terminal.ts";

function optionTable(specs: OptionSpecs): string {
  return indent(
    columns(
      Object.entries(specs).map(([key, option]) => [`${key}=${option.default}`, option.help]),
    ),
  );
}

function describe(contest: Contest): string {
  const builtins = Object.entries(contest.builtins).map(([name, { summary, parameters = {} }]) =>
    `builtin:${name}  ${summary}\n${optionTable(parameters)}`.trimEnd(),
  );
  const official = plural(contest.trials, contest.instances?.noun ?? "trial");
  return [
    `${contest.id}  ${contest.summary}\nAn official run plays ${official}.`,
    `Options, for --set:\n${optionTable(contest.options) || "  none"}`,
    `Built-in entries:\n${indent(builtins.join("\n"))}`,
  ].join("\n\n");
}

export async function run(id: string | undefined): Promise<void> {
  if (id !== undefined) return print(describe(await loadContest(id)));
  const rows = (await listContests()).map((contest) => [contest.id, contest.summary]);
  print(`${columns(rows)}\n\nFor a contest's options and built-in entries: tiltyard list CONTEST`);
}
