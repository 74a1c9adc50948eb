import type { DataProgram } from "../../../core/entry.ts";
import type { Breeder } from "../../../evolution/trainer.ts";
import type { Gene } from "../gene.ts";
import { plantsProblem } from "./problem.ts";

export const breeder: Breeder<{ readonly wrap: boolean }, string> = {
  problem({ against, options, seed }) {
    const rivals = against.map(({ program }) => ((program as DataProgram).data as Gene).letters);
    return plantsProblem(rivals, options.wrap, seed);
  },
  // Without a name, the gene is named after its folder or file, so two runs can meet in one field.
  files: ({ champion, command }) => ({ "entry.gdp": `# ${command}\n${champion} evolved\n` }),
};
