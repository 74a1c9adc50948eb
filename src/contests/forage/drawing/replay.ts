import type { Drawing } from "../../../core/drawing/replay.ts";
import { InputError } from "../../../core/errors.ts";
import { formatCount } from "../../../core/format.ts";
import type { ForageRecord } from "../contest.ts";
import { type ForageMap, type Position, randomStart, SIDE } from "../map.ts";
import { type ForageOptions, fixedStart } from "../options.ts";
import { MOVES, Referee } from "../referee.ts";
import { countsPanel, type Journey, mapPanel, viewPanel } from "./panels.ts";

const LETTER_A = 97;

const referee = new Referee();

function walk(map: ForageMap, start: Position, moves: string): Journey {
  const [cells, grain, game] = [0, 0, 0].map(() => new Uint16Array(moves.length + 1));
  referee.start(map, start);
  for (let made = 0; made <= moves.length; made++) {
    if (made > 0) referee.move(moves.charCodeAt(made - 1) - LETTER_A);
    const { x, y } = referee.position;
    cells[made] = y * SIDE + x;
    grain[made] = referee.grain;
    game[made] = referee.game;
  }
  return { map, cells, grain, game };
}

const drawing: Drawing<ForageOptions, ForageMap, ForageRecord> = {
  replay({ options, instance: map, world, outcome: { verdict, detail } }) {
    const start = fixedStart(options) ?? randomStart(map, world);
    const moves = String(detail?.moves ?? "");
    if (detail && (detail.start?.x !== start.x || detail.start.y !== start.y)) {
      throw new InputError("the recorded start is not the one that the seed gives.");
    }
    if (moves.length > MOVES || (verdict === "ok" && moves.length < MOVES)) {
      throw new InputError(`the record has ${moves.length} moves, and a game has ${MOVES}.`);
    }
    const journey = walk(map, start, moves);
    return {
      score: verdict === "ok" ? referee.score : 0,
      lastFrame: moves.length,
      framesPerSecond: 120,
      caption(move) {
        const counts = `${journey.grain[move]} grain, ${journey.game[move]} game`;
        return `Move ${formatCount(move)} of ${formatCount(MOVES)}: ${counts}`;
      },
      panels: (move) => [mapPanel, viewPanel, countsPanel].map((panel) => panel(journey, move)),
    };
  },
};

export default drawing;
