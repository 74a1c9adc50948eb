// What each intention is doing at each tick.
import { drawFoot, FOOT_HEIGHT, linearAxis, rule } from "../../../core/drawing/axes.ts";
import { legend } from "../../../core/drawing/labels.ts";
import type { Panel } from "../../../core/drawing/picture.ts";
import { textWidth } from "../../../core/drawing/sheet.ts";
import { mix, type Theme } from "../../../core/drawing/theme.ts";
import { ACHIEVED } from "../rulebook.ts";
import type { Run } from "../run.ts";

const STATUSES = ["not arrived", "could move", "moves", "blocked", "achieved"] as const;
const [ABSENT, FREE, MOVING, BLOCKED, DONE] = STATUSES.keys();

/** A long run with many intentions is sampled, so that its timeline costs no more than this. */
const MOST_COLUMNS = 1200;
const MOST_CELLS = 1_000_000;
const MOST_ROWS = 32;
const ROW_HEIGHT = 19;

export class Timeline {
  readonly lastTick: number;
  readonly columns: number;
  /** A row of statuses for each intention. */
  readonly cells: Uint8Array;
  private readonly arrivals: readonly number[];
  private filled = 0;

  constructor(arrivals: readonly number[], lastTick: number) {
    this.arrivals = arrivals;
    this.lastTick = lastTick;
    this.columns = Math.min(lastTick, MOST_COLUMNS, Math.ceil(MOST_CELLS / arrivals.length));
    this.cells = new Uint8Array(this.columns * arrivals.length);
  }

  /** Call at the start of each turn, and at the end. `mover` is the intention about to move. */
  note({ state, tick }: Run, mover?: number): void {
    const { arrivals, columns, cells, lastTick } = this;
    for (; this.filled < columns; this.filled++) {
      const shown = Math.ceil(((this.filled + 1) * lastTick) / columns);
      if (shown > tick && mover !== undefined) break;
      for (const [intention, arrival] of arrivals.entries()) {
        let status = BLOCKED;
        if (arrival > Math.min(shown, tick)) status = ABSENT;
        else if (state.next[intention] === ACHIEVED) status = DONE;
        // A tick that had no turn had no legal move.
        else if (shown >= tick && state.findMoves(intention) > 0) status = FREE;
        cells[intention * columns + this.filled] = status;
      }
    }
    if (mover !== undefined) {
      cells[mover * columns + Math.ceil((tick * columns) / lastTick) - 1] = MOVING;
    }
  }
}

function coloursOf({ paper, muted, series, good }: Theme): string[] {
  return [
    paper,
    mix(paper, muted, 0.18),
    series[0],
    mix(paper, series[1], 0.9),
    mix(paper, good, 0.75),
  ];
}

export function timelinePanel(
  { cells, columns, lastTick }: Timeline,
  names: readonly string[],
  tick: number,
  followed: number,
): Panel {
  const first = Math.max(0, Math.min(followed - (followed % MOST_ROWS), names.length - MOST_ROWS));
  const shown = names.slice(first, first + MOST_ROWS);
  const part = `${first + 1} to ${first + shown.length} of ${names.length}`;
  return {
    title: shown.length < names.length ? `Intentions ${part}` : "Each intention, tick by tick",
    isMain: true,
    draw(sheet) {
      const { paper, ink } = sheet.theme;
      const colours = coloursOf(sheet.theme);
      const room = Math.min(0.3 * sheet.width, Math.max(...shown.map((name) => textWidth(name))));
      const [left, bottom] = [1.1 * room + 10, shown.length * ROW_HEIGHT];
      const along = linearAxis([0, lastTick], [left, sheet.width]);
      drawFoot(sheet, along, bottom, "tick");
      const rows = cells.subarray(first * columns, (first + shown.length) * columns);
      sheet.raster([left, 0, sheet.width - left, bottom], { columns, cells: rows, colours });
      const gap = { fill: paper };
      for (const row of shown.keys()) {
        sheet.rect([left - 1, (row + 1) * ROW_HEIGHT - 4, sheet.width - left + 1, 4], gap);
      }
      const now = along.at(Math.min(tick, lastTick));
      sheet.rect([now, 0, sheet.width - now, bottom], { fill: paper, opacity: 0.6 });
      rule(sheet, now, 0, bottom, ink);
      for (const [row, name] of shown.entries()) {
        const bold = first + row === followed;
        sheet.text([0, (row + 0.5) * ROW_HEIGHT - 2], name, { room, bold });
      }
      const keys = STATUSES.map((label, i) => ({ label, paint: { fill: colours[i] } }));
      return legend(sheet, bottom + FOOT_HEIGHT, keys.slice(FREE));
    },
  };
}
