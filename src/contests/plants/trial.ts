import type { Random } from "../../core/random.ts";
import type { Plans } from "./plans.ts";
import { createWorld, type World } from "./world.ts";

export const YEARS = 200;
const SQUARES_AN_ENTRY = 100;
const SMALLEST_SIDE = 100;

export function sideFor(genes: number): number {
  return Math.max(SMALLEST_SIDE, Math.ceil(Math.sqrt(SQUARES_AN_ENTRY * genes)));
}

/** The living cells of each species. */
export function areas(world: World, genes: number): number[] {
  const cells = new Array<number>(genes).fill(0);
  for (let row = 0; row < world.side; row++) {
    for (let column = 0; column < world.side; column++) {
      const species = world.speciesAt(column, row);
      if (species >= 0) cells[species]++;
    }
  }
  return cells;
}

// Kept between trials: it is large, and its code is fastest while it is the only world.
let world: World | undefined;

/** Plays one trial by the contest's rules and returns each gene's score. */
export function playTrial(plans: Plans, random: Random): number[] {
  const genes = plans.genes.length;
  if (world?.side !== sideFor(genes)) world = createWorld(sideFor(genes));
  world.scatterSeeds(genes, random);
  for (let year = 0; year < YEARS; year++) world.playYear(plans, random);
  return areas(world, genes);
}
