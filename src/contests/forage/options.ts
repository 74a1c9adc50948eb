import { integer, type Option, type OptionsOf, real } from "../../core/options.ts";
import { MEMORY_LIMIT } from "../../core/protocol.ts";
import { HIGHEST, type Position, SIDE } from "./map.ts";

const start: Option<string> = {
  help: "X,Y of the first cell, counted from 0 at the north-west corner",
  default: "random",
  expected: `random or X,Y, each from 0 to ${SIDE - 1}`,
  parse(text) {
    if (text.toLowerCase() === "random") return "random";
    const pair = /^(\d+)\s*,\s*(\d+)$/.exec(text)?.slice(1).map(Number);
    return pair?.every((value) => value < SIDE) ? pair.join() : undefined;
  },
};

const ELEVATIONS = { min: 0, max: HIGHEST };

export const OPTIONS = {
  start,
  "time-limit": real(5, { min: 0.01, max: 3600 }, "CPU seconds an entry may use on a map"),
  "memory-limit": MEMORY_LIMIT,
  roughness: real(0.6, { min: 0, max: 2 }, "generator: how much each level's offsets shrink"),
  rocks: integer(160, { min: 0, max: 10_000 }, "generator: impassable squares"),
  density: real(0.25, { min: 0, max: 1 }, "generator: chance of food at the centre of its band"),
  "band-width": real(12, { min: 0.1, max: 1000 }, "generator: standard deviation of a food band"),
  "grain-at": real(80, ELEVATIONS, "generator: the elevation where grain is likeliest"),
  "game-at": real(176, ELEVATIONS, "generator: the elevation where game is likeliest"),
};

export type ForageOptions = OptionsOf<typeof OPTIONS>;

export function fixedStart(options: ForageOptions): Position | undefined {
  if (options.start === "random") return undefined;
  const [x, y] = options.start.split(",").map(Number);
  return { x, y };
}
