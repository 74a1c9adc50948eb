import type { Contest } from "../core/contest.ts";
import { intervalChart } from "../core/drawing/charts.ts";
import { curvePanels, type LabelledCurves } from "../core/drawing/curves.ts";
import { compose, type Panel } from "../core/drawing/picture.ts";
import { DARK, LIGHT } from "../core/drawing/theme.ts";
import { InputError, plural, unknownName } from "../core/errors.ts";
import { choice, integer, parseOption } from "../core/options.ts";
import type { Choice, Load, RunFront } from "./data.ts";
import { type FolderRequest, openFolder } from "./open.ts";
import { loadCurves, loadReplay, worstFirst } from "./scenes.ts";
import { toSvg } from "./svg.ts";

export interface PictureRequest extends Omit<FolderRequest, "entries"> {
  readonly format: "png" | "svg";
  /** `replay`, `board`, `scores`, `curves`, or the name of one curve. */
  readonly show?: string;
  /** The leader, in the division of all entries, on its worst instance, if left out. */
  readonly division?: string;
  readonly entry?: string;
  readonly instance?: string;
  /** The last if left out. */
  readonly frame?: number | string;
  /** The part of the match to follow, such as a goal. */
  readonly follow?: string;
  readonly width?: number | string;
  readonly dark?: boolean;
}

interface Scene {
  readonly heading: string;
  readonly panels: readonly Panel[];
}

const FORMAT = choice(["png", "svg"], "format");
const WIDTH = integer(1000, { min: 320, max: 4000 }, "width");
const MARGIN = 20;
const MOST_ROWS = 100;
const SCENES = ["replay", "board", "scores", "curves"];

function placeOf(what: string, name: string | undefined, names: readonly string[]) {
  if (name === undefined) return undefined;
  if (!names.includes(name)) throw unknownName(what, name, names);
  return names.indexOf(name);
}

function curveScene(heading: string, entries: readonly LabelledCurves[], show: string): Scene {
  const panels = curvePanels(entries);
  const titles = panels.map(({ title }) => title);
  if (show === "curves" && panels.length === 0) throw new InputError("this run has no curves.");
  if (show === "curves") return { heading, panels };
  if (titles.includes(show)) return { heading, panels: [panels[titles.indexOf(show)]] };
  const scenes = entries[0].label === undefined ? ["curves"] : SCENES;
  throw unknownName("picture", show, [...scenes, ...titles]);
}

function rowsScene(
  heading: string,
  title: string,
  rows: Parameters<typeof intervalChart>[1],
): Scene {
  const cut = rows.length > MOST_ROWS ? ` (${MOST_ROWS} of ${rows.length})` : "";
  const draw: Panel["draw"] = (sheet) => intervalChart(sheet, rows.slice(0, MOST_ROWS), "score");
  return { heading, panels: [{ title: title + cut, draw }] };
}

async function runScene(
  load: Load,
  front: RunFront,
  contest: Contest | undefined,
  request: PictureRequest,
): Promise<Scene> {
  const { show = contest?.drawing ? "replay" : "board" } = request;
  const board =
    placeOf(
      "division",
      request.division,
      front.boards.map(({ name }) => name),
    ) ?? 0;
  const { rows } = front.boards[board];
  const row =
    placeOf(
      "entry",
      request.entry,
      rows.map(({ entry }) => entry),
    ) ?? 0;
  const { scores } = await load("entry", board, row);
  const worst = worstFirst(scores);
  const round = placeOf(front.noun, request.instance, front.instances) ?? worst[0];
  const heading = `${front.contest}, ${plural(scores.length, front.noun)}`;
  if (show === "board") {
    const estimates = rows.map((own) => ({
      ...own,
      label: `${own.rank}. ${own.entry}`,
      value: own.score,
    }));
    return rowsScene(heading, "Mean score and its 95% interval", estimates);
  }
  if (show === "scores") {
    const estimates = worst.map((at) => ({ label: front.instances[at], value: scores[at] }));
    return rowsScene(heading, `${rows[row].entry}, worst first`, estimates);
  }
  const chosen: Choice = { board, row, round };
  if (show !== "replay") return curveScene(heading, await loadCurves(load, front, chosen), show);
  const replay = await loadReplay(load, front, contest, chosen);
  const { lastFrame, subjects } = replay;
  const frame = parseOption(
    "frame",
    integer(lastFrame, { min: 0, max: lastFrame }, ""),
    request.frame,
  );
  const subject = placeOf(
    subjects?.noun ?? "part to follow",
    request.follow,
    subjects?.names ?? [],
  );
  return {
    heading: `${rows[row].entry} on ${front.instances[round]}. ${replay.caption(frame)}`,
    panels: replay.panels(frame, subject),
  };
}

/** The bytes of a PNG or SVG file: a frame of a replay, the board, an entry's scores, or curves. */
export async function picture(request: PictureRequest): Promise<Uint8Array> {
  const format = parseOption("format", FORMAT, request.format);
  const width = parseOption("width", WIDTH, request.width);
  const { source, contest } = await openFolder(request);
  const load = (async (...key) => source.get(key.join("/"))) as Load;
  const front = await load("front");
  const { heading, panels } =
    front.kind === "run"
      ? await runScene(load, front, contest, request)
      : curveScene(`${front.contest}, ${front.method}`, [front], request.show ?? "curves");
  const theme = request.dark ? DARK : LIGHT;
  const svg = toSvg(compose(panels, { theme, width, margin: MARGIN, heading }));
  return format === "svg" ? Buffer.from(svg) : (await import("./png.ts")).toPng(svg);
}
