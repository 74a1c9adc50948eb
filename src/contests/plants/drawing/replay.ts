import { lineChart } from "../../../core/drawing/charts.ts";
import { legend } from "../../../core/drawing/labels.ts";
import type { Panel } from "../../../core/drawing/picture.ts";
import type { Drawing } from "../../../core/drawing/replay.ts";
import type { Point } from "../../../core/drawing/sheet.ts";
import { mix, seriesColour, type Theme } from "../../../core/drawing/theme.ts";
import { formatCount } from "../../../core/format.ts";
import type { Gene } from "../gene.ts";
import { Plans } from "../plans.ts";
import { STEPS } from "../plant.ts";
import { areas, YEARS } from "../trial.ts";
import type { World } from "../world.ts";
import { growthFilm } from "./growth.ts";
import { History } from "./history.ts";

const EXAMPLE_GENE = "UURRSUSRSUSRSUSRSUSR";
const MOST_NAMED = 7;
const TINTS = 28;

interface Field {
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

function worldPanel(field: Field, world: World): Panel {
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
      return sheet.width;
    },
  };
}

function cellsPanel(field: Field, world: World): Panel {
  const { names, named } = field;
  const cells = areas(world, names.length);
  const others = cells.filter((count, species) => count > 0 && !named.includes(species));
  return {
    title: "Cells now",
    draw(sheet) {
      const rows = named.map((species, i) => ({
        label: names[species],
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

function areaPanel({ named, history }: Field, year: number): Panel {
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

/** Frame 0 is the first sprouts, and each later one is a step. */
function momentOf(frame: number): [year: number, step: number] {
  const year = Math.max(0, Math.ceil(frame / STEPS) - 1);
  return [year, frame - year * STEPS];
}

const drawing: Drawing<{ readonly wrap: boolean }, undefined, undefined> = {
  replay({ options, world: random, entries, watched }) {
    const genes = entries.map(({ data }) => (data as Gene).letters);
    const history = new History(new Plans(genes, options.wrap), random);
    const scores = history.areas[YEARS - 1];
    const largest = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
    const named = [...new Set([watched, ...largest])].slice(0, MOST_NAMED);
    const field = { names: entries.map(({ name }) => name), named, history };
    return {
      score: scores[watched],
      lastFrame: YEARS * STEPS,
      framesPerSecond: 30,
      chapters: history.areas.map((_, year) => (year + 1) * STEPS),
      caption(frame) {
        const [year, step] = momentOf(frame);
        return `Year ${year + 1} of ${YEARS}, step ${step} of ${STEPS}`;
      },
      panels(frame) {
        const [year, step] = momentOf(frame);
        const world = history.at(year, step);
        return [worldPanel(field, world), cellsPanel(field, world), areaPanel(field, year)];
      },
    };
  },

  playground: {
    title: "Type a gene and watch it grow",
    label: "Gene",
    text: (data) => (data as Gene | undefined)?.letters ?? EXAMPLE_GENE,
    film: (text, options) => growthFilm(text, options.wrap),
  },
};

export default drawing;
