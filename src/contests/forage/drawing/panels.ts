import { lineChart } from "../../../core/drawing/charts.ts";
import { legend, paragraph } from "../../../core/drawing/labels.ts";
import type { Panel } from "../../../core/drawing/picture.ts";
import type { Box, Point, Sheet } from "../../../core/drawing/sheet.ts";
import { mix } from "../../../core/drawing/theme.ts";
import { CELLS, type ForageMap, GAME, GRAIN, HIGHEST, IMPASSABLE, SIDE } from "../map.ts";

/** Where the forager is and what it has, before its first move and after each. */
export interface Journey {
  readonly map: ForageMap;
  readonly cells: Uint16Array;
  readonly grain: Uint16Array;
  readonly game: Uint16Array;
}

// The contest's green, gold and red, set apart in lightness too for colour-blind readers.
const FOOD_COLOURS = { [GRAIN]: "#007a4d", [GAME]: "#ffc928" };
const ROCK_COLOUR = "#9e1522";
const TRAIL_COLOUR = "#3d8bff";
const SHADES = Array.from({ length: HIGHEST + 1 }, (_, level) =>
  mix("#f6f6f4", "#1c1d20", level / HIGHEST),
);
/** A cell's colour is its elevation, that plus `TRODDEN`, its food plus `ROCK`, or `ROCK`. */
const TRODDEN = SHADES.length;
const ROCK = 2 * SHADES.length;
const COLOURS = [
  ...SHADES,
  ...SHADES.map((shade) => mix(shade, TRAIL_COLOUR, 0.62)),
  ROCK_COLOUR,
  FOOD_COLOURS[GRAIN],
  FOOD_COLOURS[GAME],
];
const RECENT_MOVES = 60;
const REACH = 2;

const columnOf = (cell: number) => cell % SIDE;
const rowOf = (cell: number) => Math.floor(cell / SIDE);

/** The food that is left after `move`. The start's own is not collected until it is revisited. */
function foodAfter({ map, cells }: Journey, move: number): Uint8Array {
  const food = map.food.slice();
  for (let made = 1; made <= move; made++) {
    if (cells[made] !== cells[made - 1]) food[cells[made]] = 0;
  }
  return food;
}

function terrain(journey: Journey, move: number): Uint16Array {
  const { elevation } = journey.map;
  const food = foodAfter(journey, move);
  const colours = new Uint16Array(CELLS);
  for (let cell = 0; cell < CELLS; cell++) {
    if (elevation[cell] === IMPASSABLE) colours[cell] = ROCK;
    else colours[cell] = food[cell] ? ROCK + food[cell] : elevation[cell];
  }
  for (const cell of journey.cells.subarray(0, move + 1)) {
    if (colours[cell] < TRODDEN) colours[cell] += TRODDEN;
  }
  return colours;
}

export function mapPanel(journey: Journey, move: number): Panel {
  return {
    title: "The map (brighter is lower)",
    isMain: true,
    draw(sheet) {
      const { width } = sheet;
      const cells = terrain(journey, move);
      sheet.raster([0, 0, width, width], { columns: SIDE, cells, colours: COLOURS });
      const recent = journey.cells.subarray(Math.max(0, move - RECENT_MOVES), move + 1);
      const tail = [...recent].map(
        (cell): Point => [
          ((columnOf(cell) + 0.5) * width) / SIDE,
          ((rowOf(cell) + 0.5) * width) / SIDE,
        ],
      );
      for (const paint of [
        { stroke: "#000000", thickness: 4 },
        { stroke: "#ffffff", thickness: 1.8 },
      ]) {
        sheet.line(tail, paint);
        sheet.circle(tail[tail.length - 1], 9, paint);
      }
      return legend(sheet, width + 8, [
        { label: "grain", paint: { fill: FOOD_COLOURS[GRAIN] }, mark: "dot" },
        { label: "game", paint: { fill: FOOD_COLOURS[GAME] }, mark: "dot" },
        { label: "impassable", paint: { fill: ROCK_COLOUR } },
        { label: "trail", paint: { fill: TRAIL_COLOUR } },
        { label: "forager", paint: { stroke: sheet.theme.ink, thickness: 2 }, mark: "dot" },
      ]);
    },
  };
}

function drawCell(sheet: Sheet, box: Box, level: number, food: number): void {
  const [x, y, size] = box;
  sheet.rect(box, { fill: level === IMPASSABLE ? ROCK_COLOUR : SHADES[level] });
  const colour = level === IMPASSABLE || level > HIGHEST / 2 ? "#ffffff" : "#000000";
  sheet.text([x + size / 2, y + size / 2], String(level), { align: "middle", colour, size: 13 });
  if (food === GRAIN || food === GAME) {
    sheet.circle([x + size - 10, y + 10], 5, { fill: FOOD_COLOURS[food], stroke: colour });
  }
}

export function viewPanel(journey: Journey, move: number): Panel {
  const { cells, map } = journey;
  return {
    title: "The 5 x 5 view",
    draw(sheet) {
      const size = Math.min(58, Math.floor(sheet.width / (2 * REACH + 1)));
      const [hereX, hereY] = [columnOf(cells[move]), rowOf(cells[move])];
      const boxAt = (x: number, y: number): Box => [
        (x - hereX + REACH) * size + 1,
        (y - hereY + REACH) * size + 1,
        size - 2,
        size - 2,
      ];
      const food = foodAfter(journey, move);
      for (let y = hereY - REACH; y <= hereY + REACH; y++) {
        for (let x = hereX - REACH; x <= hereX + REACH; x++) {
          const isOnMap = Math.min(x, y) >= 0 && Math.max(x, y) < SIDE;
          const level = isOnMap ? map.elevation[y * SIDE + x] : IMPASSABLE;
          drawCell(sheet, boxAt(x, y), level, level === IMPASSABLE ? 0 : food[y * SIDE + x]);
        }
      }
      const middle = (REACH + 0.5) * size;
      sheet.circle([middle, middle], 0.38 * size, { stroke: "#000000", thickness: 4 });
      sheet.circle([middle, middle], 0.38 * size, { stroke: "#ffffff", thickness: 1.8 });
      const next = cells[move + 1];
      if (next !== undefined) {
        sheet.rect(boxAt(columnOf(next), rowOf(next)), { stroke: TRAIL_COLOUR, thickness: 4 });
      }
      const note = "It sees the elevations, not the food. The blue frame is where it lands next.";
      return paragraph(sheet, (2 * REACH + 1) * size + 6, note, { colour: sheet.theme.muted });
    },
  };
}

const CHART_POINTS = 300;

export function countsPanel({ grain, game }: Journey, move: number): Panel {
  const pointsOf = (counts: Uint16Array) =>
    Array.from({ length: CHART_POINTS + 1 }, (_, i): Point => {
      const made = Math.round((i * (counts.length - 1)) / CHART_POINTS);
      return [made, counts[made]];
    });
  return {
    title: "Food found (the smaller count scores)",
    draw: (sheet) =>
      lineChart(sheet, {
        across: "move",
        cursor: move,
        series: [
          {
            label: `grain ${grain[move]}`,
            points: pointsOf(grain),
            paint: { stroke: sheet.theme.good, thickness: 2 },
          },
          {
            label: `game ${game[move]}`,
            points: pointsOf(game),
            paint: { stroke: sheet.theme.series[1], thickness: 2, dash: [6, 3] },
          },
        ],
      }),
  };
}
