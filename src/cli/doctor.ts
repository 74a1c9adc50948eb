import { columns } from "../core/columns.ts";
import { doctor } from "../entries/programs/isolation.ts";
import { print } from "./output/terminal.ts";

export async function run(): Promise<void> {
  print(
    columns(
      (await doctor()).map(({ name, active, detail }) => [name, active ? "yes" : "no", detail]),
    ),
  );
}
