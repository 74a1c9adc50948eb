// The PDF that the contest asks for. Its figures come from the run and from the code's own tables.
import { curvePanels, curvesOf } from "../../../core/drawing/curves.ts";
import { plural } from "../../../core/errors.ts";
import { formatNumber } from "../../../core/format.ts";
import type { Block, Paper } from "../../../core/paper.ts";
import { mean, meanInterval, quantile } from "../../../core/statistics.ts";
import { PLAY_OFF_FACTOR } from "../../../evolution/evolution.ts";
import { raceLength } from "../../../evolution/race.ts";
import { ELITE_SHARE } from "../../../evolution/tasks.ts";
import type { Harvest } from "../../../evolution/trainer.ts";
import type { ForageOptions } from "../options.ts";
import { DESIGNED, LEARNT } from "./designed.ts";
import { type Forager, foragerText, INPUTS, LIMIT, OPERATIONS, sizeOf } from "./language.ts";
import { NODE_COST, PATIENCE, SURPLUS_CREDITS, SURVEYED_MAPS, TRAINING_MAPS } from "./problem.ts";
import { CHANGES, MOST_NODES, MOST_TABLES } from "./variation.ts";

type Run = Harvest<ForageOptions, Forager>;

const SCORES_LISTED = 20;

function glossary(entries: Readonly<Record<string, { readonly meaning: string }>>): Block {
  return { table: Object.entries(entries).map(([name, { meaning }]) => [name, meaning]) };
}

function results({ testScores, state }: Run): Block[] {
  const rows = state.logbook.map(({ evaluations: games, ...row }) => ({ games, ...row }));
  const curves = (titles: Record<string, string>, name: string) =>
    curvesOf([rows])
      .filter((curve) => curve.name in titles)
      .map((curve) => ({ label: titles[curve.name] || undefined, curves: [{ ...curve, name }] }));
  const fitness = { validation: "validation", best: "training, best", mean: "training, mean" };
  const charts = [
    ...curvePanels(curves(fitness, "Fitness")),
    ...curvePanels(curves({ nodes: "" }, "Nodes in the champion")),
  ];
  if (!testScores) return [{ text: "The run was still going, so there is no test." }, { charts }];
  const sorted = testScores.toSorted((a, b) => a - b);
  const at = (...shares: number[]) => shares.map((share) => formatNumber(quantile(sorted, share)));
  const interval = meanInterval(testScores)?.map(formatNumber).join(" to ");
  const table = [
    ["Test maps", `${testScores.length}, which played no part in training or in any choice`],
    ["Mean score", `${formatNumber(mean(testScores))}, with a 95% interval of ${interval}`],
    ["Quartiles", at(0.25, 0.5, 0.75).join(", ")],
    ["Worst and best", at(0, 1).join(", ")],
    ["The first maps", testScores.slice(0, SCORES_LISTED).join(", ")],
  ] as const;
  return [{ table }, { charts }];
}

function representation(): Block[] {
  const text = `A program is a weighted sum of expression trees, worked out in single precision for
    each cell of the view. The forager jumps to the cell with the highest sum. A leaf is a constant
    or an input:`;
  const operations = `The operations take arguments a, b, c and d. Each of previous, total, fade
    and hold has a register r of its own. Registers and tables start a map at 0, and are updated
    after each move with the values at the chosen cell. Products, registers and tables are limited
    to plus or minus ${LIMIT.toLocaleString("en-US")}, and indices wrap round.`;
  return [{ text }, glossary(INPUTS), { text: operations }, glossary(OPERATIONS)];
}

function evolutionaryProcess({ settings, state }: Run): Block[] {
  const { islands, population, migration, trials, rounds, interval, validation, hall } = settings;
  const selection =
    settings.selection === "lexicase"
      ? "epsilon-lexicase selection"
      : `tournaments of ${settings.tournament}`;
  const breeding = `${plural(islands, "island")} of ${population} random programs evolved for
    ${plural(state.generation, "generation")}. Every ${migration} generations each island's winner
    was copied to the next. A generation is ranked by a race: all play ${plural(trials, "game")},
    and after each of ${plural(rounds, "round")} the best 1 in ${settings.cut} go on to twice as many, up to
    ${raceLength(settings)} in all. The games go round ${TRAINING_MAPS} training maps. The best 1
    in ${1 / ELITE_SHARE} live on, and the rest are replaced by children of parents chosen by
    ${selection}. A child is made by one of these changes:`;
  const choosing = `Every ${interval} generations the islands' winners played
    ${plural(validation, "validation map")} for a place in a hall of fame of ${hall}. The entry is
    the member that did best at the end, on ${PLAY_OFF_FACTOR * validation} more validation maps.`;
  const table = Object.values(CHANGES).map(
    ({ percent, meaning }) => [`${percent}% of tries`, meaning] as const,
  );
  return [{ text: breeding }, { table }, { text: choosing }];
}

function humanDesign({ method }: Run): Block[] {
  const table = [
    [
      "The language",
      `The inputs, the operations and the weighted sum described above. Like the rest of this
      table, they were settled in trial runs on the standard maps.`,
    ],
    [
      "The choice of cell",
      "Impassable cells and the forager's own are never chosen. A tie goes to the lowest number.",
    ],
    [
      "Training fitness",
      `The contest's score, plus a share of the surplus of the commoner food: ${SURPLUS_CREDITS.join(", ")}
      on the islands in turn. Each node costs ${100 * NODE_COST}% of it, and a game ends after a
      stretch of ${PATIENCE} moves without food. Validation and test use the contest's score alone.`,
    ],
    [
      "Variation",
      `The changes above, their rates, and how often each leaf and operation is drawn. A new constant beside an input is usually drawn uniformly
      from that input's range, and a changed input usually becomes one with the same range. A
      program has at most ${MOST_NODES} nodes and ${MOST_TABLES} tables, and each term must depend
      on the cell.`,
    ],
  ] as const;
  const text = `No program was seeded and none was edited. The C function is a mechanical
    translation of the evolved program.`;
  if (method.name === "primitive") {
    return [{ table }, { text: `Nothing tells the search where food lies. ${text}` }];
  }
  const assistance = "The assisted track also offers these designed inputs as leaves:";
  const learnt = `It offers two trees too, whose constants were measured on ${SURVEYED_MAPS} training
    maps and could then evolve:`;
  return [
    { table },
    { text: assistance },
    glossary(DESIGNED),
    { text: learnt },
    glossary(LEARNT),
    { text },
  ];
}

/** Joins the lines that a paragraph has in this file. */
function reflowed(block: Block): Block {
  const joined = (text: string) => text.replace(/\n\s*/g, " ");
  if ("text" in block) return { text: joined(block.text) };
  if (!("table" in block)) return block;
  return { table: block.table.map(([name, meaning]) => [name, joined(meaning)]) };
}

export function paperOf(run: Run): Paper {
  const { method, champion, command, state, options } = run;
  const settings = Object.entries(options)
    .filter(([key]) => !key.endsWith("-limit"))
    .map((pair) => pair.join("="));
  const blocks: Block[] = [
    {
      text: `Next_Move in entry.c was evolved by genetic programming on the ${method.name} track, in
      ${plural(state.evaluations, "game")}. The maps came from Tiltyard's generator, with
      ${settings.join(", ")}. This command evolves it again:`,
    },
    { code: command },
    { heading: "Results" },
    ...results(run),
    { heading: "The evolved program" },
    { text: `As it was evolved, with ${sizeOf(champion)} nodes. A term is a weight and a tree.` },
    { code: foragerText(champion).join("\n") },
    { heading: "Representation" },
    ...representation(),
    { heading: "Evolutionary process" },
    ...evolutionaryProcess(run),
    { heading: "What was designed, not evolved" },
    ...humanDesign(run),
  ];
  return { title: "An evolved forager for Fractal World", blocks: blocks.map(reflowed) };
}
