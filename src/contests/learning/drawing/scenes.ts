// The episode itself, for the environments in which the map of the states does not show it.
import { lineChart } from "../../../core/drawing/charts.ts";
import { legend, paragraph } from "../../../core/drawing/labels.ts";
import type { Panel } from "../../../core/drawing/picture.ts";
import type { Point, Sheet } from "../../../core/drawing/sheet.ts";
import { mix, seriesColour } from "../../../core/drawing/theme.ts";
import type { Observation } from "../environments/environment.ts";
import type { Portrait } from "./record.ts";
import { addressBitsOf, type Stage } from "./stages.ts";

export interface Episode {
  /** One more than there are actions. */
  readonly states: readonly Observation[];
  readonly actions: readonly number[];
  readonly reward: number;
}

export interface Moment {
  readonly stage: Stage;
  readonly portrait: Portrait | undefined;
  readonly episodes: readonly Episode[];
  readonly episode: number;
  readonly step: number;
  readonly isOneStep: boolean;
}

export function stateOf({ episodes, episode, step }: Moment): Observation {
  return episodes[episode].states[step];
}

/** A triangle that points along a unit vector, with y upwards. */
export function arrowhead([x, y]: Point, [right, up]: Point, size: number): Point[] {
  const corner = (ahead: number, aside: number): Point => [
    x + size * (ahead * right + aside * up),
    y - size * (ahead * up - aside * right),
  ];
  return [corner(1, 0), corner(-0.6, 0.8), corner(-0.6, -0.8)];
}

function drawCartPole(sheet: Sheet, moment: Moment): number {
  const { ink, muted, faint, bad, series } = sheet.theme;
  const { stage, episodes, episode, step } = moment;
  const [position, , angle] = stateOf(moment);
  const [[, track], , [, fallen]] = stage.ranges;
  const [ground, length, half] = [160, 130, sheet.width / 2 - 30];
  const pivot: Point = [sheet.width / 2 + (position / track) * half, ground - 20];
  const tip = (lean: number): Point => [
    pivot[0] + length * Math.sin(lean),
    pivot[1] - length * Math.cos(lean),
  ];
  sheet.rect([30, ground, 2 * half, 4], { fill: faint });
  const limit = { stroke: bad, dash: [4, 4] };
  for (const side of [-1, 1]) {
    const end = sheet.width / 2 + side * half;
    sheet.line(
      [
        [end, ground - 36],
        [end, ground + 4],
      ],
      limit,
    );
    sheet.line([pivot, tip(side * fallen)], limit);
  }
  sheet.rect([pivot[0] - 28, pivot[1], 56, 20], { fill: muted });
  sheet.line([pivot, tip(angle)], { stroke: ink, thickness: 6 });
  sheet.circle(pivot, 5, { fill: ink });
  const action = episodes[episode].actions[step];
  const push = stage.arrows?.[action];
  if (push)
    sheet.polygon(arrowhead([pivot[0] + 42 * push[0], ground - 10], push, 9), {
      fill: series[action],
    });
  return legend(sheet, ground + 12, [
    { label: "where the episode ends", paint: limit, mark: "line" },
  ]);
}

function drawMultiplexer(sheet: Sheet, moment: Moment): number {
  const { faint, muted, series } = sheet.theme;
  const inputs = stateOf(moment).slice(0, -1);
  const bits = addressBitsOf(inputs.length);
  const [width, height] = [sheet.width / inputs.length, 90];
  const paints = [{ fill: series[3] }, { fill: muted }];
  for (const [i, value] of inputs.entries()) {
    sheet.rect([i * width, 0, 0.85 * width, height], { fill: faint });
    sheet.rect(
      [i * width, height * (1 - value), 0.85 * width, height * value],
      paints[Number(i >= bits)],
    );
    const label = moment.stage.isDiscrete ? String(value) : value.toFixed(2).replace(/^0/, "");
    if (width > 7 * label.length + 2)
      sheet.text([(i + 0.425) * width, height + 10], label, { align: "middle", size: 11 });
  }
  return legend(sheet, height + 22, [
    { label: "address", paint: paints[0] },
    { label: "data", paint: paints[1] },
  ]);
}

const LINKS_A_ROW = 10;
const MOST_CHAIN_ROWS = 4;

/** Link i is state i, its detour is state length + i, and the goal is the last state. */
function drawChain(sheet: Sheet, moment: Moment): number {
  const { ink, muted, paper, good, series } = sheet.theme;
  const length = Math.floor(moment.stage.ranges[0][1] / 2);
  const [state] = stateOf(moment);
  const link = state === 2 * length ? length - 1 : state % length;
  const perPage = LINKS_A_ROW * MOST_CHAIN_ROWS;
  const first = link - (link % perPage);
  const last = Math.min(length, first + perPage);
  const gap = (sheet.width - 24) / Math.min(length, LINKS_A_ROW);
  const visited = new Set(moment.episodes[moment.episode].states.slice(0, moment.step + 1).flat());
  const nodes: [Point, number][] = [];
  const [way, taken] = [
    { stroke: muted, opacity: 0.5 },
    { stroke: series[0], thickness: 3 },
  ];
  for (let i = first; i < last; i++) {
    const [x, y] = [12 + gap * (i % LINKS_A_ROW), 14 + 72 * Math.floor((i - first) / LINKS_A_ROW)];
    const [from, detour, to]: Point[] = [
      [x, y],
      [x + gap / 2, y + 32],
      [x + gap, y],
    ];
    const next = i + 1 === length ? 2 * length : i + 1;
    sheet.line([from, to], visited.has(next) && !visited.has(length + i) ? taken : way);
    sheet.line([from, detour, to], visited.has(length + i) ? taken : way);
    nodes.push([from, i], [detour, length + i], [to, next]);
  }
  for (const [at, node] of nodes) {
    const fill =
      node === 2 * length ? good : visited.has(node) ? mix(paper, series[0], 0.5) : paper;
    sheet.circle(at, 7, { fill, stroke: muted });
    if (node === state) sheet.circle(at, 10, { stroke: ink, thickness: 2.5 });
  }
  const note =
    "The chain runs along each row to the green goal. A wrong action takes the detour below.";
  return paragraph(sheet, 72 * Math.ceil((last - first) / LINKS_A_ROW), note, { colour: muted });
}

const MOST_POINTS = 2000;

function drawCourse(sheet: Sheet, { stage, episodes, episode, step }: Moment): number {
  const { states } = episodes[episode];
  const stride = Math.ceil(states.length / MOST_POINTS);
  // For Cart Pole, the two features that can end an episode.
  const shown = stage.kind === "cart-pole" ? [2, 0] : stage.axes;
  const series = shown.map((feature, i) => ({
    label: stage.features[feature],
    points: states.flatMap((state, made): Point[] =>
      made % stride === 0 ? [[made, state[feature]]] : [],
    ),
    paint: {
      stroke: seriesColour(sheet.theme, i + 2),
      thickness: 2,
      dash: i > 0 ? [6, 3] : undefined,
    },
  }));
  return lineChart(sheet, { across: "step", height: 130, cursor: step, series });
}

const SCENES = {
  "cart-pole": ["The cart and its pole", drawCartPole],
  multiplexer: ["The inputs", drawMultiplexer],
  chain: ["The chain", drawChain],
} as const;

export function scenePanel(moment: Moment): Panel | undefined {
  const { kind } = moment.stage;
  if (kind === "plain") return undefined;
  const [title, draw] = SCENES[kind];
  return { title, isMain: true, draw: (sheet) => draw(sheet, moment) };
}

export function coursePanel(moment: Moment): Panel | undefined {
  const { kind, axes } = moment.stage;
  if (kind === "chain" || moment.isOneStep) return undefined;
  const draw: Panel["draw"] = (sheet) => drawCourse(sheet, moment);
  return { title: "The course of this episode", isMain: axes.length === 1, draw };
}
