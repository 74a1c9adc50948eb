import { parseAssignments } from "../core/options.ts";
import { loadContest } from "../judge/contests.ts";
import { judge } from "../judge/judge.ts";
import { progressDisplay } from "./output/progress.ts";
import { formatResults } from "./output/results.ts";
import { interruptible, print, printJson, tell } from "./output/terminal.ts";

interface Flags {
  readonly instances?: string[];
  readonly trials?: string;
  readonly seed?: string;
  readonly set?: string[];
  readonly workers?: string;
  readonly out?: string;
  readonly json?: boolean;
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
      onOutcome({ log }) {
        hasLogs ||= log !== undefined;
      },
    });
  });
  if (json) printJson(result);
  else print(formatResults(await loadContest(contest), result));
  if (flags.out)
    tell(`The run is in ${flags.out}${hasLogs ? ", with the entries' output under logs" : ""}.`);
  else if (hasLogs) tell("Entries printed output. Add --out DIR to keep it.");
}
