import { protocolSchema } from "../judge/entry-tools.ts";
import { print } from "./output/terminal.ts";

export async function run(contest: string): Promise<void> {
  print(JSON.stringify(await protocolSchema(contest), null, 2));
}
