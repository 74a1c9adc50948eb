import { type Division, defineContest } from "../../core/contest.ts";
import type { DataProgram, Program } from "../../core/entry.ts";
import { InputError, plural } from "../../core/errors.ts";
import { flag } from "../../core/options.ts";
import { type Gene, KINDS } from "./gene.ts";
import { MOST_SUBMISSIONS, readGenes } from "./gene-files.ts";
import { Plans } from "./plans.ts";
import { drawGrowth } from "./trace.ts";
import { trainer } from "./training/trainer.ts";
import { playTrial } from "./trial.ts";

const SMALLEST_DIVISION = 5;
const MOST_GENES = 10_000;

function geneOf(program: Program): Gene {
  return (program as DataProgram).data as Gene;
}

// A division's trials come one after another, and share what its genes are found to do.
let recent: { key: string; plans: Plans } | undefined;

export default defineContest({
  id: "plants",
  summary: "Grid plants (CEC 2004): 20-letter genes compete for area over 200 years",
  options: { wrap: flag(false, "go back to letter 1 after letter 20") },
  trials: 100,
  builtins: {
    best: { summary: "the strongest built-in gene", file: "examples/plants/champion.gdp" },
    champion: { summary: "co-evolved by tiltyard train", file: "examples/plants/champion.gdp" },
    example: { summary: "the contest's example gene", file: "examples/plants/field.gdp" },
  },
  entryFormat: { endings: [".gdp", ".txt", ".csv"], literal: /^[UDLRS]{10,}$/i, read: readGenes },
  trainer,
  terms: {
    rules: "docs/contests/plants.md",
    submissions: MOST_SUBMISSIONS,
    starter: "DSUDSUSUSLRSLDSDUSRS designed\n",
    rivals: "examples/plants/field.gdp",
    kinds: {
      names: KINDS,
      of: (program) => geneOf(program).kind,
      declare: (program, kind) => ({ kind: "data", data: { ...geneOf(program), kind } }),
    },
  },

  divisions(entries, notify) {
    if (entries.length > MOST_GENES) {
      throw new InputError(`a field holds at most ${plural(MOST_GENES, "gene")}.`);
    }
    const divisions: Division[] = [
      { name: "all", entries, practice: entries.length < SMALLEST_DIVISION },
    ];
    for (const name of KINDS) {
      const field = entries.filter(({ program }) => geneOf(program).kind === name);
      if (field.length >= SMALLEST_DIVISION) {
        divisions.push({ name, entries: field, practice: false });
      } else if (field.length > 0 && field.length < entries.length) {
        const size = `it has ${plural(field.length, "gene")} and needs ${SMALLEST_DIVISION}`;
        notify(`The ${name} division does not take place: ${size}.`);
      }
    }
    return divisions;
  },

  play({ programs, options, world }) {
    const genes = programs.map((program) => geneOf(program).letters);
    const key = `${genes} ${options.wrap}`;
    if (recent?.key !== key) recent = { key, plans: new Plans(genes, options.wrap) };
    return playTrial(recent.plans, world).map((score) => ({ score, verdict: "ok" }));
  },

  drawing: () => import("./drawing/replay.ts"),
  trace: (program, options) => drawGrowth(geneOf(program).letters, options.wrap),
});
