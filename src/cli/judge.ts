import { parseAssignments } from "../core/options.ts";
import { shellCommand } from "../core/shell.ts";
import { loadContest } from "../judge/contests.ts";
import { judge } from "../judge/judge.ts";
import type { EntryFailure } from "../judge/results.ts";
import { progressDisplay } from "./output/progress.ts";
import { formatResults } from "./output/results.ts";
import { indent, interruptible, print, printJson, tell } from "./output/terminal.ts";

interface Flags {
  readonly instances?: string[];
  readonly trials?: string;
  readonly seed?: string;
  readonly set?: string[];
  readonly workers?: string;
  readonly queue?: string;
  readonly out?: string;
  readonly json?: boolean;
  readonly only?: string;
  readonly sandbox: boolean;
}

/** The command that plays one failed match again. */
function commandFor(contest: string, flags: Flags, seed: string, failure: EntryFailure): string {
  const { instances, trials, set = [], sandbox } = flags;
  return shellCommand([
    ...[
      "tiltyard",
      "judge",
      contest,
      failure.source ?? "ENTRY",
      `--seed=${seed}`,
      `--only=${failure.instance}`,
    ],
    ...(trials ? [`--trials=${trials}`] : []),
    ...set.map((assignment) => `--set=${assignment}`),
    ...(sandbox ? [] : ["--no-sandbox"]),
    ...(instances ? ["--instances", ...instances] : []),
  ]);
}

export async function run(contest: string, entries: string[], flags: Flags): Promise<void> {
  const { set = [], json, ...settings } = flags;
  let hasLogs = false;
  const result = await interruptible((signal) => {
    signal.addEventListener("abort", () =>
      tell(flags.out ? "Stopped. The same command resumes the run." : "Stopped."),
    );
    return judge({
      ...settings,
      contest,
      entries,
      options: parseAssignments(set),
      signal,
      onNote: tell,
      onProgress: progressDisplay(),
      onOutcome({ entry, log }) {
        if (log && flags.only) tell(`${entry} printed:\n${indent(log.trimEnd())}`);
        else if (log) hasLogs = true;
      },
    });
  });
  if (json) printJson(result);
  else
    print(
      formatResults(await loadContest(contest), result, (failure) =>
        commandFor(contest, flags, result.seed, failure),
      ),
    );
  if (flags.out)
    tell(`The run is in ${flags.out}${hasLogs ? ", with the entries' output under logs" : ""}.`);
  else if (hasLogs) tell("Entries printed output. Add --out DIR to keep it.");
}
