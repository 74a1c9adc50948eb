import { defineContest, type TextFile } from "../../core/contest.ts";
import type { WasmProgram } from "../../core/entry.ts";
import { C_INTERFACE, FORAGER_EXPORT } from "./c-interface.ts";
import { generateMap } from "./generator.ts";
import { type ForageMap, type Position, randomStart } from "./map.ts";
import { readMap, writeMap } from "./map-files.ts";
import { fixedStart, OPTIONS } from "./options.ts";
import { Referee } from "./referee.ts";

/** Enough to replay a game, up to the fault if there was one. */
export interface ForageRecord {
  readonly start: Position;
  readonly moves: string;
}

const referee = new Referee();

export default defineContest<typeof OPTIONS, ForageMap, ForageRecord>({
  id: "forage",
  summary: "Fractal World (GECCO 2008): find a balanced diet of hidden food by elevation",
  options: OPTIONS,
  trials: 10,
  builtins: {
    best: { summary: "the strongest built-in forager", file: "examples/forage/bands.c" },
    bands: { summary: "seeks the food bands, avoids its trail", file: "examples/forage/bands.c" },
    billiard: { summary: "goes straight until blocked", file: "examples/forage/billiard.c" },
    random: { summary: "jumps anywhere in view", file: "examples/forage/random.c" },
  },
  c: C_INTERFACE,
  instances: {
    noun: "map",
    files: [{ ending: ".elevation.txt" }, { ending: ".food.txt" }],
    read: ([elevation, food], options) => readMap(elevation as TextFile, food as TextFile, options),
    write: writeMap,
    generate: generateMap,
  },

  play({ instance: map, programs, options, world, recording }, host) {
    const start = fixedStart(options) ?? randomStart(map, world);
    let hasStarted = false;
    const outcome = host.runC<ForageRecord>(
      programs[0] as WasmProgram,
      options["time-limit"],
      (exports) => {
        referee.start(map, start);
        hasStarted = true;
        referee.play(exports[FORAGER_EXPORT]);
        return { score: referee.score, verdict: "ok" };
      },
    );
    if (!recording) return [outcome];
    return [{ ...outcome, detail: { start, moves: hasStarted ? referee.moves : "" } }];
  },

  drawing: () => import("./drawing/replay.ts"),
});
