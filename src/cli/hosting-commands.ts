// Declares the commands of a hosted contest. Like main.ts, it loads none of their code.
import type { Command } from "commander";

const FOLDER = ["<dir>", "the contest's folder"] as const;
const URL = ["<url>", "the portal's address"] as const;
const TOKEN = ["--token <token>", "yours (default: TILTYARD_TOKEN)"] as const;
const JSON_OUTPUT = ["--json", "print one JSON value"] as const;

/** Each takes the folder and then these arguments, which are named as in the JSON API. */
const ACTIONS = [
  ["extend <until> [entrant]", "set everybody's deadline, or a later one for one entrant"],
  ["close", "end every deadline and extension now"],
  ["disqualify <entrant> <reason>", "leave an entrant out of the finals"],
  ["reinstate <entrant>", "undo a disqualification"],
  ["reject <receipt> <reason>", "set one submission aside, free of charge"],
  ["mark <entrant> <mark>", "give the mark, from 0 to 100"],
  ["finals", "judge everybody's last valid submission on the unseen instances"],
  ["drop <instance> <reason>", "leave a faulty instance out of the finals"],
  ["restore <instance>", "undo a drop"],
  ["publish", "show the results and the seed to everybody"],
  ["token [entrant]", "replace an entrant's token, or your own"],
];

export function declareOrganise(organise: Command): void {
  const command = (name: string, description: string) =>
    organise
      .command(name)
      .description(description)
      .argument(...FOLDER)
      .action(async function () {
        await (await import("./organise.ts")).run(this);
      });
  command("status", "the deadline, the queue, the finals and every entrant").option(...JSON_OUTPUT);
  command("roster", "add the entrants of a CSV file, and print their tokens as CSV").argument(
    "<csv>",
  );
  command("import", "submit a file or folder for each entrant that it is named after")
    .argument("<folder>")
    .option("--consented", "they have given the contest's consent");
  for (const [usage, description] of ACTIONS) {
    const [name, ...parameters] = usage.split(" ");
    const declared = command(name, description);
    for (const parameter of parameters) declared.argument(parameter);
  }
  command("rejudge", "play the finals anew").option("--practice", "play all practice anew instead");
  command("audit", "print the audit log").option(...JSON_OUTPUT);
  command("gradebook", "print every entrant's results as CSV");
  command("site", "write the published results as a static site").argument("<out>");
}

export function declareEntering(program: Command): void {
  const load = () => import("./enter.ts");
  program
    .command("register")
    .description("join a hosted contest, and print your token")
    .argument(...URL)
    .argument("<name>", "as it will appear in the results")
    .option("--email <address>", "for the organiser alone")
    .action(async (url, name, flags) => (await load()).runRegister(url, name, flags));
  program
    .command("submit")
    .description("send an entry to a hosted contest, and show its receipt, check and practice")
    .argument(...URL)
    .argument("<entry>", "a file, a folder, a `docker save` archive, or a gene")
    .option(...TOKEN)
    .option("--kind <kind>", "such as evolved or designed, where the contest asks")
    .option("--paper <pdf>", "where the contest asks for one")
    .option("--consent", "agree to the contest's terms of publication")
    .option("--share", "let the entry be published wherever it is placed")
    .option("--no-wait", "stop at the receipt")
    .option(...JSON_OUTPUT)
    .action(async (url, entry, flags) => (await load()).runSubmit(url, entry, flags));
  program
    .command("status")
    .description("list your submissions to a hosted contest, or show one with its logs")
    .argument(...URL)
    .argument("[receipt]")
    .option(...TOKEN)
    .option(...JSON_OUTPUT)
    .action(async (url, receipt, flags) => (await load()).runStatus(url, receipt, flags));
}
