// The inputs that only the assisted track has, written in the language that both tracks evolve.
import { mean } from "../../../core/statistics.ts";
import { type ForageMap, GAME, GRAIN } from "../map.ts";
import type { DesignedInput, Tree } from "./language.ts";

/** Visits so far to the square of `side` cells that the cell lies in. */
function visitsWithin(side: number): Tree {
  // The offset keeps coordinates positive, so that rounding towards zero makes equal squares.
  const square = (axis: Tree): Tree => ["times", ["add", axis, 256], 1 / side];
  return ["memory", square("y"), square("x"), 1];
}

const lead: Tree = ["subtract", "grain", "game"];
const isLeadClear: Tree = [
  "subtract",
  ["distance", "grain", "game"],
  ["add", ["times", "time", 0.04], 8],
];

export const DESIGNED: Record<DesignedInput, { readonly meaning: string; readonly tree: Tree }> = {
  x: { meaning: "how far east of the start the cell is", tree: ["total", "dx"] },
  y: { meaning: "how far south of the start the cell is", tree: ["total", "dy"] },
  visits: { meaning: "visits to the cell", tree: ["memory", "y", "x", 1] },
  crowd: { meaning: "visits to the cell's 4 x 4 square", tree: visitsWithin(4) },
  region: { meaning: "visits to the cell's 16 x 16 square", tree: visitsWithin(16) },
  onward: {
    meaning: "how well the jump continues the last one",
    tree: ["add", ["times", "dx", ["previous", "dx"]], ["times", "dy", ["previous", "dy"]]],
  },
  wanted: {
    meaning: "1 for game or 0 for grain; it changes when one leads by 8 + time / 25",
    tree: ["hold", isLeadClear, ["choose", lead, 0, 1, 0]],
  },
};

/** The mean and standard deviation of the elevations at which a food lies. */
function survey(maps: readonly ForageMap[], kind: number) {
  const levels = maps.flatMap(({ elevation, food }) => [
    ...elevation.filter((_, cell) => food[cell] === kind),
  ]);
  const centre = mean(levels) || 0;
  const spread = Math.sqrt(mean(levels.map((level) => (level - centre) ** 2))) || 0;
  return { centre: Math.round(centre), spread: Math.round(spread) };
}

/** Trees that are offered whole, so evolution can go on to change their constants. */
export const LEARNT = {
  gap: { meaning: "(distance height L), where L is the mean elevation of the wanted food" },
  promise: { meaning: "(near height L W), where W is the sum of the foods' standard deviations" },
};

/** All that the assisted track adds, with the food's elevations learnt from `maps`. */
export function assistance(maps: readonly ForageMap[]): Tree[] {
  const [grain, game] = [survey(maps, GRAIN), survey(maps, GAME)];
  const level: Tree = ["choose", "wanted", 0, game.centre, grain.centre];
  const learnt: Record<keyof typeof LEARNT, Tree> = {
    gap: ["distance", "height", level],
    promise: ["near", "height", level, grain.spread + game.spread],
  };
  return [...(Object.keys(DESIGNED) as DesignedInput[]), ...Object.values(learnt)];
}
