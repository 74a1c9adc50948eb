import { plural } from "../core/errors.ts";
import { parseAssignments } from "../core/options.ts";
import { generate } from "../judge/generate.ts";
import { print } from "./output/terminal.ts";

interface Flags {
  readonly count: string;
  readonly out: string;
  readonly seed?: string;
  readonly set?: string[];
}

export async function run(contest: string, { set = [], ...flags }: Flags): Promise<void> {
  const { seed, files } = await generate({ ...flags, contest, options: parseAssignments(set) });
  print(`Wrote ${plural(files.length, "file")} to ${flags.out} from seed ${seed}.`);
}
