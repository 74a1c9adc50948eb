#!/usr/bin/env node
// Declares the command line. Each command's code loads only when it runs, which keeps --help quick.
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { declareEntering, declareOrganise } from "./hosting-commands.ts";

const BAD_INPUT = 2;
const OUR_FAULT = 1;
const INTERRUPTED = 130;

const collect = (value: string, earlier: string[] = []) => [...earlier, value];
const CONTEST = ["<contest>", "an id from `tiltyard list`, or a contest's module"] as const;
const SET = ["--set <key=value>", "a contest option; may be repeated", collect] as const;
const SEED = ["--seed <seed>", "any number or word (default: drawn and shown)"] as const;
const QUEUE = ["--queue <url>", "play on the workers of this Redis, not here"] as const;
const WORKERS = ["--workers <n>", "worker processes (default: one a core)"] as const;
const NO_SANDBOX = ["--no-sandbox", "run programs unconfined; only for code of your own"] as const;
const RUN = ["<run>", "a folder that `judge --out` wrote"] as const;
const OWN_CONTEST = ["--contest <module>", "the run's contest, if it is one of your own"] as const;
const FORCE = ["--force", "replace the file if it exists"] as const;

function lazily<Parameters extends unknown[]>(
  load: () => Promise<{ run(...parameters: Parameters): Promise<void> }>,
): (...parameters: Parameters) => Promise<void> {
  return async (...parameters) => (await load()).run(...parameters);
}

const program = new Command("tiltyard")
  .description("Run, solve and judge agent contests.")
  .version(manifest.version)
  .exitOverride();

program
  .command("list")
  .description("list the contests, or one contest's options and built-in entries")
  .argument("[contest]")
  .action(lazily(() => import("./list.ts")));

program
  .command("judge")
  .description("play entries and rank them")
  .argument(...CONTEST)
  .argument("<entry...>", "a file, a folder, builtin:NAME, docker:IMAGE or tcp:PORT")
  .option("--instances <path...>", "files or folders (default: generated from the seed)")
  .option("--trials <n>", "instances to generate, or plays of each given one (default: official)")
  .option(...SEED)
  .option(...SET)
  .option(...WORKERS)
  .option(...QUEUE)
  .option("--out <dir>", "keep the run here; the same command resumes it")
  .option("--json", "print the results as one JSON object")
  .option("--only <instance>", "play one instance of the run, and show what the entries print")
  .option(...NO_SANDBOX)
  .action(lazily(() => import("./judge.ts")));

program
  .command("generate")
  .description("write instances to files")
  .argument(...CONTEST)
  .requiredOption("--count <n>", "how many")
  .requiredOption("--out <dir>", "where")
  .option(...SEED)
  .option(...SET)
  .action(lazily(() => import("./generate.ts")));

program
  .command("train")
  .description("make an entry by learning or evolution")
  .argument(...CONTEST)
  .option("--method <name>", "NAME or NAME,KEY=VALUE (default: the contest's first)")
  .option("--time <duration>", "stop after this long, such as 90s or 10m")
  .option("--evaluations <n>", "stop after this many; the same seed then gives the same entry")
  .option("--against <entry...>", "opponents, in a contest that has them")
  .option(...SEED)
  .option(...SET)
  .option(...WORKERS)
  .requiredOption("--out <dir>", "where the entry and its records go")
  .option("--resume", "carry on with the run in that folder")
  .option("--json", "print the result as one JSON object")
  .action(lazily(() => import("./train.ts")));

program
  .command("new")
  .description("write a starter entry")
  .argument(...CONTEST)
  .argument("<dir>")
  .requiredOption("--lang <language>", "python, ts or c")
  .action(lazily(() => import("./new.ts")));

program
  .command("trace")
  .description("draw what an entry does on its own, such as a gene's growth")
  .argument(...CONTEST)
  .argument("<entry...>")
  .option(...SET)
  .action(lazily(() => import("./trace.ts")));

program
  .command("view")
  .description("show a run's board, replays, logs and curves in a browser")
  .argument("<run>", "a folder that `judge --out` or `train` wrote")
  .option("--export <file>", "write one HTML file that works offline, and serve nothing")
  .option("--entries <name...>", "show only these, and not the seed")
  .option("--port <n>", "on 127.0.0.1 (default: any free one)")
  .option(...OWN_CONTEST)
  .option(...FORCE)
  .action(lazily(() => import("./view.ts")));

program
  .command("picture")
  .description("draw a replay's frame, the board or curves as a PNG or SVG file")
  .argument("<run>", "a folder that `judge --out` or `train` wrote")
  .requiredOption("--out <file>", "ending in .png or .svg")
  .option("--show <what>", "replay, board, scores, curves or one curve's name (default: replay)")
  .option("--entry <name>", "(default: the leader)")
  .option("--instance <name>", "(default: the entry's worst)")
  .option("--frame <n>", "from 0 (default: the last)")
  .option("--follow <name>", "the part of the match to show in detail, such as a goal")
  .option("--division <name>", "(default: all)")
  .option("--width <n>", "a PNG has twice as many pixels (default: 1000)")
  .option("--dark", "light on dark")
  .option(...OWN_CONTEST)
  .option(...FORCE)
  .action(lazily(() => import("./picture.ts")));

program
  .command("compare")
  .description("the paired difference between two runs, or two entries of one")
  .argument(...RUN)
  .argument("[second-run]")
  .option("--entries <name...>", "one of both runs, or one of each (default: paired by name)")
  .option("--json", "print the comparison as one JSON object")
  .action(lazily(() => import("./compare.ts")));

program
  .command("study")
  .description("run a YAML file of contests, entries, parameters and seeds into tables and plots")
  .argument("<file>")
  .option("--out <dir>", "the same command resumes there (default: NAME-results)")
  .option(...WORKERS)
  .option(...QUEUE)
  .option(...NO_SANDBOX)
  .option("--json", "print the rows of the tables as one JSON object")
  .action(lazily(() => import("./study.ts")));

program
  .command("verify")
  .description("play a run again, and fail if a score, an instance or an entry was altered")
  .argument(...RUN)
  .option(...OWN_CONTEST)
  .option(...WORKERS)
  .option("--json", "print the findings as one JSON object")
  .action(lazily(() => import("./verify.ts")));

program
  .command("host")
  .description("serve a contest: registration, submissions, practice, finals and results")
  .argument("<dir>", "its folder; contest.yaml is written there on first use")
  .option("--contest <id>", "the contest of a new folder (default: the first of `tiltyard list`)")
  .option("--port <n>", "(default: 8080)")
  .option("--listen <address>", "(default: 127.0.0.1, this machine alone)")
  .option(...WORKERS)
  .option(...QUEUE)
  .action(lazily(() => import("./host.ts")));

declareOrganise(
  program.command("organise").description("act on a hosted contest as its organiser"),
);
declareEntering(program);

program
  .command("worker")
  .description("play the jobs of a queue on this machine")
  .requiredOption("--queue <url>", "such as redis://:PASSWORD@HOST:6379")
  .option(...WORKERS)
  .option("--contest <module...>", "contests of your own that it may play")
  .option("--no-sandbox", "let the queue run programs unconfined here")
  .action(lazily(() => import("./worker.ts")));

program
  .command("protocol")
  .description("print the JSON Schema of the messages between the judge and a program")
  .argument(...CONTEST)
  .action(lazily(() => import("./protocol.ts")));

program
  .command("doctor")
  .description("show what isolation entries get on this machine, and how to get the rest")
  .action(lazily(() => import("./doctor.ts")));

/** Tells the user what went wrong, and returns the exit status. */
async function explain(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  const { tell } = await import("./output/terminal.ts");
  const { name, message, stack } = error as Error;
  if (name === "AbortError") return INTERRUPTED;
  if (name === "InputError") {
    tell(`error: ${message}`);
    return BAD_INPUT;
  }
  const detail = process.env.TILTYARD_DEBUG ? stack : "Set TILTYARD_DEBUG=1 to see where.";
  tell(`error: a fault in Tiltyard, not in your input: ${message}\n${detail}`);
  return OUR_FAULT;
}

program.parseAsync().catch(async (error) => {
  process.exitCode = await explain(error);
});
