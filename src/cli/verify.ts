import { verify } from "../analysis/verify.ts";
import { plural } from "../core/errors.ts";
import { progressDisplay } from "./output/progress.ts";
import { indent, interruptible, print, printJson, tell } from "./output/terminal.ts";

const NOT_VERIFIED = 3;
const MOST_PROBLEMS_SHOWN = 20;

interface Flags {
  readonly contest?: string;
  readonly workers?: string;
  readonly json?: boolean;
}

export async function run(folder: string, { json, ...flags }: Flags): Promise<void> {
  const result = await interruptible((signal) =>
    verify({ ...flags, run: folder, signal, onNote: tell, onProgress: progressDisplay() }),
  );
  const { verified, played, replayed, problems } = result;
  if (!verified) process.exitCode = NOT_VERIFIED;
  if (json) printJson(result);
  else if (verified) {
    const records = replayed > 0 ? ` and ${replayed} replayed from recorded moves` : "";
    print(`${folder} is verified: ${plural(played, "score")} played again${records}.`);
  } else {
    const shown = problems.slice(0, MOST_PROBLEMS_SHOWN).map(({ message }) => message);
    if (problems.length > shown.length) shown.push("… --json lists them all");
    print(`${folder} is NOT verified: ${plural(problems.length, "problem")}.\n`);
    print(indent(shown.join("\n")));
  }
}
