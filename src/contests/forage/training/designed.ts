// The inputs that only the assisted track has, written in the language that both tracks evolve.
import type { DesignedInput, Tree } from "./language.ts";

/** Visits so far to the square of `side` cells that the cell lies in. */
function visitsWithin(side: number): Tree {
  // The offset keeps coordinates positive, so that rounding towards zero makes equal squares.
  const square = (axis: Tree): Tree => ["times", ["add", axis, 256], 1 / side];
  return ["memory", square("y"), square("x"), 1];
}

const MIDDLE = 128;
/** How much of a learnt elevation each find replaces. */
const LEARNING_RATE = 1 / 16;

/** A running mean of the elevations at which `last` was `food`. It starts in the middle. */
function learntElevation(food: number): Tree {
  const rate: Tree = ["choose", ["distance", "last", food], 0, 0, LEARNING_RATE];
  const pull: Tree = ["times", ["subtract", "here", MIDDLE], rate];
  return ["add", ["fade", pull, ["subtract", 1, rate]], MIDDLE];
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
  gap: {
    meaning: "how far the cell is from the mean elevation at which the wanted food was found",
    tree: ["distance", "height", ["choose", "wanted", 0, learntElevation(2), learntElevation(1)]],
  },
};
