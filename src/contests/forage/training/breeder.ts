import type { Breeder } from "../../../evolution/trainer.ts";
import type { ForageOptions } from "../options.ts";
import { toC } from "./c-source.ts";
import type { Forager } from "./language.ts";
import { paperOf } from "./paper.ts";
import { forageProblem } from "./problem.ts";

export const breeder: Breeder<ForageOptions, Forager> = {
  problem: ({ method, options, seed }) => forageProblem(method.name, options, seed),
  files(harvest) {
    const source = toC(harvest.champion, [
      `Evolved by genetic programming on the ${harvest.method.name} track:`,
      `  ${harvest.command}`,
    ]);
    return { "entry.c": source, "entry.pdf": paperOf(harvest) };
  },
};
