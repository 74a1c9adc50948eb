import { lineChart } from "../../../core/drawing/charts.ts";
import { legend } from "../../../core/drawing/labels.ts";
import type { Panel } from "../../../core/drawing/picture.ts";
import type { Point } from "../../../core/drawing/sheet.ts";
import { mix, seriesColour, type Theme } from "../../../core/drawing/theme.ts";
import { formatCount } from "../../../core/format.ts";
import { areas } from "../trial.ts";
import type { World } from "../world.ts";
import type { History } from "./history.ts";

const TINTS = 28;

export interface Field {
  readonly names: readonly string[];
  /** The species with a strong colour and a label: the watched one, then the largest at the end. */
  readonly named: readonly number[];
  readonly history: History;
}

/** The colour of bare ground, and then of each species. Those not named get pale tints. */
function coloursOf({ names, named }: Field, theme: Theme): string[] {
  const tints = Array.from({ length: TINTS }, (_, i) => {
    const grey = mix(theme.paper, theme.muted, 0.22 + 0.1 * (i % 4));
    return mix(grey, seriesColour(theme, i), 0.16);
  });
  const colours = names.map((_, species) => tints[species % TINTS]);
  for (const [i, species] of named.entries()) colours[species] = seriesColour(theme, i);
  return [mix(theme.paper, theme.faint, 0.4), ...colours];
}

/** The middle of each named species' largest square patch, if it has any cells. */
function heartlands({ named }: Field, cells: Uint16Array, side: number): (Point | undefined)[] {
  const places = new Map(named.map((species, place) => [species + 1, place]));
  // The side of the largest patch whose lower right corner is here.
  const patches = new Uint16Array(cells.length);
  const largest = named.map(() => 0);
  const middles = named.map((): Point | undefined => undefined);
  for (let square = 0; square < cells.length; square++) {
    const place = places.get(cells[square]);
    if (place === undefined) continue;
    const [column, row] = [square % side, Math.floor(square / side)];
    const reach = (back: number) =>
      column > 0 && cells[square - back] === cells[square] ? patches[square - back] : 0;
    const size = 1 + Math.min(reach(1), reach(side), reach(side + 1));
    patches[square] = size;
    if (size <= largest[place]) continue;
    largest[place] = size;
    middles[place] = [column + 1 - size / 2, row + 1 - size / 2];
  }
  return middles;
}

export function worldPanel(field: Field, world: World): Panel {
  const { side } = world;
  const cells = new Uint16Array(side * side);
  for (let square = 0; square < cells.length; square++) {
    cells[square] = world.speciesAt(square % side, Math.floor(square / side)) + 1;
  }
  return {
    title: `The world, a ${side} x ${side} torus`,
    isMain: true,
    draw(sheet) {
      const colours = coloursOf(field, sheet.theme);
      sheet.raster([0, 0, sheet.width, sheet.width], { columns: side, cells, colours });
      // Numbers, so that colour is not all that tells species apart.
      for (const [place, middle] of heartlands(field, cells, side).entries()) {
        if (!middle) continue;
        const at: Point = [(middle[0] * sheet.width) / side, (middle[1] * sheet.width) / side];
        sheet.circle(at, 7, { fill: sheet.theme.paper, opacity: 0.85 });
        sheet.text(at, String(place + 1), { size: 10, bold: true, align: "middle" });
      }
      return sheet.width;
    },
  };
}

export function cellsPanel(field: Field, world: World): Panel {
  const { names, named } = field;
  const cells = areas(world, names.length);
  const others = cells.filter((count, species) => count > 0 && !named.includes(species));
  return {
    title: "Cells now",
    draw(sheet) {
      const rows = named.map((species, i) => ({
        label: `${i + 1}: ${names[species]}`,
        count: cells[species],
        fill: seriesColour(sheet.theme, i),
      }));
      if (names.length > named.length) {
        const count = others.reduce((total, own) => total + own, 0);
        const fill = mix(sheet.theme.paper, sheet.theme.muted, 0.4);
        rows.push({ label: `${formatCount(others.length)} others`, count, fill });
      }
      const [barsAt, barsWidth] = [0.64 * sheet.width, 0.36 * sheet.width];
      const most = Math.max(1, ...named.map((species) => cells[species]));
      for (const [i, { label, count, fill }] of rows.entries()) {
        legend(sheet.within(0, 24 * i, barsAt - 56), 0, [{ label, paint: { fill } }]);
        sheet.text([barsAt - 8, 24 * i + 9], formatCount(count), { align: "end" });
        if (i < named.length)
          sheet.rect([barsAt, 24 * i + 3, (barsWidth * count) / most, 12], { fill });
      }
      return 24 * rows.length;
    },
  };
}

export function areaPanel({ named, history }: Field, year: number): Panel {
  return {
    title: "Area at the end of each year",
    draw: (sheet) =>
      lineChart(sheet, {
        across: "year",
        isLogarithmic: true,
        height: 280,
        cursor: year + 1,
        series: named.map((species, i) => ({
          points: history.areas.map((cells, past): Point => [past + 1, cells[species]]),
          paint: { stroke: seriesColour(sheet.theme, i), thickness: i === 0 ? 3 : 1.5 },
        })),
      }),
  };
}
