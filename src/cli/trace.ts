import { parseAssignments } from "../core/options.ts";
import { trace } from "../judge/entry-tools.ts";
import { print, tell } from "./output/terminal.ts";

export async function run(
  contest: string,
  entries: string[],
  { set = [] }: { set?: string[] },
): Promise<void> {
  const traces = await trace({ contest, entries, options: parseAssignments(set), onNote: tell });
  print(traces.map(({ entry, picture }) => `${entry}\n\n${picture}`).join("\n\n"));
}
