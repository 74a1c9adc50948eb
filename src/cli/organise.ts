import type { Command } from "commander";
import { columns } from "../core/columns.ts";
import { InputError, plural } from "../core/errors.ts";
import { formatNumber } from "../core/format.ts";
import { readTextFile } from "../files/read.ts";
import type { Action } from "../host/organiser/actions.ts";
import type { ImportRequest } from "../host/organiser/import.ts";
import { type Organiser, organise } from "../host/organiser/organiser.ts";
import type { Overview } from "../host/organiser/overview.ts";
import { tokensCsv } from "../host/organiser/roster.ts";
import { readable } from "../host/time.ts";
import { print, printJson, tell } from "./output/terminal.ts";

function describe({
  isClosed,
  deadline,
  waiting,
  delayed,
  finals,
  fault,
  ...view
}: Overview): string {
  const standings = new Map(view.results?.divisions[0].standings.map((one) => [one.entrant, one]));
  const rows = view.entrants.map(({ name, submissions, counting, disqualified }) => [
    disqualified === null ? name : `${name} (disqualified)`,
    String(submissions),
    formatNumber(counting?.practice ?? null),
    formatNumber(standings.get(name)?.score ?? null),
    counting?.receipt ?? "",
  ]);
  return [
    `Entry is ${isClosed ? "closed" : "open"}; deadline ${deadline ? readable(deadline) : "not set"}.`,
    `${plural(waiting, "submission")} in the queue. Finals: ${finals}${fault ? `, held up: ${fault}` : "."}`,
    ...delayed.map((one) => `Delayed: ${one.receipt} of ${one.entrant}: ${one.fault}`),
    columns([["entrant", "submissions", "practice", "finals", "counts"], ...rows], [1, 2, 3]),
  ].join("\n");
}

async function importAll(organiser: Organiser, request: ImportRequest): Promise<void> {
  const imported = await organiser.importFolder(request);
  const rows = imported.map((one) =>
    "problem" in one
      ? [one.path, `not imported: ${one.problem}`]
      : [one.path, `${one.receipt} for ${one.entrant}${one.isNew ? "" : ", as before"}`],
  );
  print(columns(rows));
  tell("The host checks each like any submission. `tiltyard organise status` shows which count.");
  const failed = imported.filter((one) => "problem" in one).length;
  if (failed > 0) throw new InputError(`${failed} of ${imported.length} could not be imported.`);
}

async function perform(organiser: Organiser, name: string, given: Record<string, string>) {
  switch (name) {
    case "status":
      return given.json ? printJson(organiser.overview()) : print(describe(organiser.overview()));
    case "audit": {
      const log = organiser.auditLog();
      const rows = log.map(({ at, action, detail }) => [readable(at), action, detail]);
      return given.json ? printJson(log) : print(columns(rows));
    }
    case "gradebook":
      return print(organiser.gradebook().trimEnd());
    case "site":
      await organiser.exportSite(given.out);
      return tell(`Wrote ${given.out}.`);
    case "import":
      return importAll(organiser, { folder: given.folder, consented: Boolean(given.consented) });
  }
  const fields = name === "roster" ? { csv: readTextFile(given.csv).text, file: given.csv } : given;
  const { message, tokens } = organiser.act({ action: name, ...fields } as Action);
  tell(message);
  if (name === "finals" || name === "rejudge")
    tell("`tiltyard host` plays them, now or when next started.");
  if (tokens) print(name === "token" ? tokens[0].token : tokensCsv(tokens).trimEnd());
}

export async function run(command: Command): Promise<void> {
  const named = command.registeredArguments.map((argument, i) => [
    argument.name(),
    command.args[i],
  ]);
  const { dir, ...given } = { ...Object.fromEntries(named), ...command.opts() };
  const organiser = await organise(dir);
  try {
    await perform(organiser, command.name(), given);
  } finally {
    organiser.close();
  }
}
