import type { Random } from "../../core/random.ts";
import { CELLS, type ForageMap, GAME, GRAIN, HIGHEST, IMPASSABLE, SIDE } from "./map.ts";
import { type ForageOptions, fixedStart } from "./options.ts";

const POINTS = SIDE + 1;
const SMALLEST_ROCK = 2;
const LARGEST_ROCK = 6;

/** Diamond-square heights on 257 x 257 points, without wrapping. */
function fractal(roughness: number, random: Random): Float64Array {
  const height = new Float64Array(POINTS * POINTS);
  for (const corner of [0, SIDE, SIDE * POINTS, SIDE * POINTS + SIDE]) {
    height[corner] = random.between(-1, 1);
  }
  for (let half = SIDE / 2, reach = 1; half >= 1; half >>= 1, reach *= roughness) {
    const down = half * POINTS;
    for (let y = half; y < POINTS; y += 2 * half) {
      for (let at = y * POINTS + half; at < (y + 1) * POINTS; at += 2 * half) {
        const above = height[at - down - half] + height[at - down + half];
        const below = height[at + down - half] + height[at + down + half];
        height[at] = (above + below) / 4 + random.between(-reach, reach);
      }
    }
    for (let y = 0; y < POINTS; y += half) {
      for (let x = y & half ? 0 : half; x < POINTS; x += 2 * half) {
        const at = y * POINTS + x;
        const across = (x > 0 ? height[at - half] : 0) + (x < SIDE ? height[at + half] : 0);
        const along = (y > 0 ? height[at - down] : 0) + (y < SIDE ? height[at + down] : 0);
        const neighbours = x % SIDE === 0 || y % SIDE === 0 ? 3 : 4;
        height[at] = (across + along) / neighbours + random.between(-reach, reach);
      }
    }
  }
  return height;
}

/** Drops the last row and column, and stretches the rest to 0..255. */
function toElevation(height: Float64Array): Int16Array {
  let lowest = height[0];
  let highest = height[0];
  for (let cell = 0; cell < CELLS; cell++) {
    const value = height[cell + (cell >> 8)];
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
  }
  const scale = HIGHEST / (highest - lowest);
  const elevation = new Int16Array(CELLS);
  for (let cell = 0; cell < CELLS; cell++) {
    elevation[cell] = (height[cell + (cell >> 8)] - lowest) * scale + 0.5;
  }
  return elevation;
}

function placeRocks(elevation: Int16Array, options: ForageOptions, random: Random): void {
  // A start that the user fixed cannot be known to be passable on a map not yet drawn.
  const start = fixedStart(options);
  const spared = start && start.y * SIDE + start.x;
  const sparedElevation = elevation[spared ?? 0];
  for (let rock = 0; rock < options.rocks; rock++) {
    const side = SMALLEST_ROCK + random.below(LARGEST_ROCK - SMALLEST_ROCK + 1);
    const corner = random.below(SIDE - side + 1) * SIDE + random.below(SIDE - side + 1);
    for (let row = 0; row < side; row++) {
      elevation.fill(IMPASSABLE, corner + row * SIDE, corner + row * SIDE + side);
    }
  }
  if (spared !== undefined) elevation[spared] = sparedElevation;
}

function scatterFood(elevation: Int16Array, options: ForageOptions, random: Random): Uint8Array {
  const chance = (level: number, centre: number) =>
    options.density * Math.exp(-(((level - centre) / options["band-width"]) ** 2) / 2);
  // One draw decides a cell: below the first bound grain, below the second game.
  const grainBelow = new Float64Array(HIGHEST + 1);
  const foodBelow = new Float64Array(HIGHEST + 1);
  for (let level = 0; level <= HIGHEST; level++) {
    const grain = chance(level, options["grain-at"]);
    const either = grain + chance(level, options["game-at"]);
    // Where dense bands overlap, both foods give way in proportion.
    grainBelow[level] = grain / Math.max(1, either);
    foodBelow[level] = either;
  }
  const food = new Uint8Array(CELLS);
  for (let cell = 0; cell < CELLS; cell++) {
    const level = elevation[cell];
    const draw = random.uniform();
    if (level !== IMPASSABLE && draw < foodBelow[level]) {
      food[cell] = draw < grainBelow[level] ? GRAIN : GAME;
    }
  }
  return food;
}

export function generateMap(options: ForageOptions, random: Random): ForageMap {
  const elevation = toElevation(fractal(options.roughness, random));
  placeRocks(elevation, options, random);
  return { elevation, food: scatterFood(elevation, options, random) };
}
