import { shellCommand } from "../core/shell.ts";
import { newEntry } from "../judge/entry-tools.ts";
import { print } from "./output/terminal.ts";

export async function run(contest: string, out: string, { lang }: { lang: string }): Promise<void> {
  const files = await newEntry({ contest, language: lang, out });
  const command = shellCommand(["tiltyard", "judge", contest, out, "builtin:best"]);
  print(`Wrote ${files.join(", ")}. Judge it with:\n\n  ${command}`);
}
