import { defineContest, type TextFile } from "../../core/contest.ts";
import { speaksProtocol, type WasmProgram } from "../../core/entry.ts";
import type { Outcome } from "../../core/outcome.ts";
import type { Peer } from "../../core/protocol.ts";
import { C_INTERFACE, FORAGER_EXPORT } from "./c-interface.ts";
import { generateMap } from "./generator.ts";
import { type ForageMap, type Position, randomStart } from "./map.ts";
import { readMap, writeMap } from "./map-files.ts";
import type { Turn } from "./messages.ts";
import { fixedStart, OPTIONS } from "./options.ts";
import { MOVES, Referee } from "./referee.ts";
import { trainer } from "./training/trainer.ts";

/** Enough to replay a game, up to the fault if there was one. */
export interface ForageRecord {
  readonly start: Position;
  readonly moves: string;
}

const referee = new Referee();

async function playPeer(peer: Peer): Promise<void> {
  while (referee.time > 0) {
    const { grain, game, last, time } = referee;
    const turn: Turn = { grid: Array.from(referee.look()), grain, game, last, time };
    referee.move((await peer.ask(turn)).move);
  }
}

export default defineContest<typeof OPTIONS, ForageMap, ForageRecord>({
  id: "forage",
  summary: "Fractal World (GECCO 2008): find a balanced diet of hidden food by elevation",
  options: OPTIONS,
  trials: 10,
  builtins: {
    best: { summary: "the strongest built-in forager", file: "examples/forage/assisted.c" },
    assisted: { summary: "evolved with designed inputs", file: "examples/forage/assisted.c" },
    primitive: { summary: "evolved from generic operations", file: "examples/forage/primitive.c" },
    bands: { summary: "seeks the food bands, avoids its trail", file: "examples/forage/bands.c" },
    billiard: { summary: "goes straight until blocked", file: "examples/forage/billiard.c" },
    random: { summary: "jumps anywhere in view", file: "examples/forage/random.c" },
  },
  c: C_INTERFACE,
  trainer,
  instances: {
    noun: "map",
    files: [{ ending: ".elevation.txt" }, { ending: ".food.txt" }],
    read: ([elevation, food], options) => readMap(elevation as TextFile, food as TextFile, options),
    write: writeMap,
    generate: generateMap,
  },

  protocol: { messages: () => import("./messages.ts"), starters: "examples/starters/forage" },
  terms: {
    rules: "docs/contests/forage.md",
    accept: ["c"],
    paper: "how the entry was evolved",
    mark: "evolutionary quality",
  },

  async play(match, host) {
    const {
      instance: map,
      options,
      programs: [program],
    } = match;
    const start = fixedStart(options) ?? randomStart(map, match.world);
    const scored = (): Outcome<ForageRecord> => ({ score: referee.score, verdict: "ok" });
    referee.start(map, start);
    const outcome = speaksProtocol(program)
      ? await host.converse(program, match, {}, (peer) => playPeer(peer).then(scored))
      : host.runC(program as WasmProgram, options["time-limit"], (exports) => {
          // On a busy machine this may be a second attempt.
          if (referee.time < MOVES) referee.start(map, start);
          referee.play(exports[FORAGER_EXPORT]);
          return scored();
        });
    return [match.recording ? { ...outcome, detail: { start, moves: referee.moves } } : outcome];
  },

  drawing: () => import("./drawing/replay.ts"),
});
