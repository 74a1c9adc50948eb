// The learnt policy over one or two features, with the episode's path across it.
import { drawFoot, drawSide, FOOT_HEIGHT, linearAxis } from "../../../core/drawing/axes.ts";
import { type Key, legend, paragraph } from "../../../core/drawing/labels.ts";
import type { Panel } from "../../../core/drawing/picture.ts";
import type { Box, Point, Sheet } from "../../../core/drawing/sheet.ts";
import { mix, seriesColour } from "../../../core/drawing/theme.ts";
import type { Observation } from "../environments/environment.ts";
import { samplesOf } from "./record.ts";
import { applies } from "./rules.ts";
import { arrowhead, type Moment, stateOf } from "./scenes.ts";

const STRIP_HEIGHT = 44;
const SMALLEST_CELL_FOR_ARROWS = 11;
const LONGEST_PATH = 2000;
const RECENT_ANSWERS = 60;

type Place = (state: Observation) => Point;

function drawChoices(sheet: Sheet, box: Box, { stage, portrait }: Moment): Key[] {
  const { paper, muted, ink, faint } = sheet.theme;
  if (!portrait) {
    sheet.rect(box, { fill: faint, opacity: 0.5 });
    return [];
  }
  const { choices } = portrait;
  const colours = [
    ...stage.actions.map((_, action) => mix(paper, seriesColour(sheet.theme, action), 0.55)),
    mix(paper, muted, 0.2),
  ];
  const cells = choices.map((bits) => (bits & (bits - 1) ? colours.length - 1 : Math.log2(bits)));
  const columns = samplesOf(stage, stage.axes[0]).length;
  sheet.raster(box, { columns, cells, colours });
  const [width, height] = [box[2] / columns, (box[3] * columns) / cells.length];
  const size = Math.min(width, height, 30);
  const paint = { fill: ink, opacity: 0.5 };
  for (const [cell, bits] of size >= SMALLEST_CELL_FOR_ARROWS ? choices.entries() : []) {
    for (const [action, [right, up]] of (stage.arrows ?? []).entries()) {
      const x = box[0] + ((cell % columns) + 0.5) * width + 0.2 * size * right;
      const y = box[1] + (Math.floor(cell / columns) + 0.5) * height - 0.2 * size * up;
      if ((bits >> action) & 1) sheet.polygon(arrowhead([x, y], [right, up], 0.17 * size), paint);
    }
  }
  return [...stage.actions, "by chance"]
    .map((label, i) => ({ label, paint: { fill: colours[i] } }))
    .filter((_, i) => cells.includes(i));
}

/** Outlines the strongest rules that apply to the present state. */
function drawRegions(sheet: Sheet, place: Place, moment: Moment): Key[] {
  const { stage, portrait } = moment;
  if (stage.axes.length < 2 || !portrait?.strongest.length) return [];
  const paint = { stroke: sheet.theme.ink, thickness: 1.5, dash: [5, 3] };
  for (const { ranges } of portrait.strongest.filter((rule) => applies(rule, moment))) {
    const corner = (end: number) =>
      place(stage.ranges.map((whole, i) => (ranges[i] ?? whole)[end]));
    const [[left, bottom], [right, top]] = [corner(0), corner(1)];
    sheet.rect([left, top, right - left, bottom - top], paint);
  }
  return [{ label: "a rule that applies", paint, mark: "line" }];
}

function drawPlay(sheet: Sheet, place: Place, moment: Moment): Key[] {
  const { ink, paper, bad } = sheet.theme;
  const { episodes, episode, step, isOneStep } = moment;
  const keys: Key[] = [];
  if (moment.stage.goal) {
    const paint = { fill: ink };
    const [x, y] = place(moment.stage.goal);
    sheet.rect([x - 6, y - 6, 12, 12], paint);
    keys.push({ label: "goal", paint });
  }
  if (isOneStep) {
    const [paid, unpaid] = [{ fill: ink }, { fill: paper, stroke: bad, thickness: 2.5 }];
    for (const { states, reward } of episodes.slice(
      Math.max(0, episode - RECENT_ANSWERS),
      episode + 1,
    )) {
      sheet.circle(place(states[0]), reward > 0 ? 2.5 : 4, reward > 0 ? paid : unpaid);
    }
    keys.push(
      { label: "right", paint: paid, mark: "dot" },
      { label: "wrong", paint: unpaid, mark: "dot" },
    );
  } else if (moment.stage.kind !== "chain") {
    const path = episodes[episode].states.slice(Math.max(0, step - LONGEST_PATH), step + 1);
    const paint = { stroke: ink, thickness: moment.stage.isDiscrete ? 2.5 : 1 };
    sheet.line(path.map(place), paint);
    keys.push({ label: "path", paint, mark: "line" });
  }
  const now = { stroke: ink, thickness: 2.5 };
  sheet.circle(place(stateOf(moment)), 7, { stroke: paper, thickness: 5 });
  sheet.circle(place(stateOf(moment)), 7, now);
  return [...keys, { label: "now", paint: now, mark: "dot" }];
}

export function mapPanel(moment: Moment): Panel {
  const { features, axes, ranges, held, kind, isDiscrete } = moment.stage;
  const [across, up] = axes;
  return {
    title: moment.portrait ? "The learnt policy" : "The states",
    isMain: kind !== "multiplexer",
    draw(sheet) {
      const tallest = (kind === "cart-pole" ? 0.55 : 1) * (sheet.width - 36);
      const height = up === undefined ? STRIP_HEIGHT : tallest;
      const axisOf = (feature: number, span: [number, number]) => {
        const { ticks, at } = linearAxis(ranges[feature], span, 50);
        const [low, high] = ranges[feature];
        return {
          ticks: isDiscrete ? ticks.filter(Number.isInteger) : ticks,
          at: (value: number) => at(Math.max(low, Math.min(high, value))),
        };
      };
      const side = up === undefined ? undefined : axisOf(up, [height, 0]);
      const left = side ? drawSide(sheet, side) : 0;
      const along = axisOf(across, [left, sheet.width]);
      drawFoot(
        sheet,
        along,
        height,
        side ? `${features[across]} across, ${features[up]} up` : features[across],
      );
      const place: Place = (state) => [along.at(state[across]), side?.at(state[up]) ?? height / 2];
      const keys = [
        ...drawChoices(sheet, [left, 0, sheet.width - left, height], moment),
        // Most of a multiplexer's inputs lie off the map, and would seem to get the wrong class.
        ...(kind === "multiplexer" ? [] : [drawRegions, drawPlay]).flatMap((draw) =>
          draw(sheet, place, moment),
        ),
      ];
      const bottom = legend(sheet, height + FOOT_HEIGHT, keys);
      const others = new Set(features.flatMap((_, i) => (axes.includes(i) ? [] : held[i])));
      if (others.size === 0 || !moment.portrait) return bottom;
      const where = others.size === 1 ? [...others][0] : "their middles";
      const note = `For these colours, the other features are held at ${where}.`;
      return paragraph(sheet, bottom + 4, note, { colour: sheet.theme.muted });
    },
  };
}
