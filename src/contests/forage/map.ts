import type { Random } from "../../core/random.ts";

export const SIDE = 256;
export const CELLS = SIDE * SIDE;
export const IMPASSABLE = -1;
export const HIGHEST = 255;
export const GRAIN = 1;
export const GAME = 2;

/** Both arrays run row by row from the north-west. */
export interface ForageMap {
  readonly elevation: Int16Array;
  readonly food: Uint8Array;
}

export interface Position {
  readonly x: number;
  readonly y: number;
}

/** A map always has a passable cell: the reader and the generator see to it. */
export function randomStart(map: ForageMap, random: Random): Position {
  let cell: number;
  do cell = random.below(CELLS);
  while (map.elevation[cell] === IMPASSABLE);
  return { x: cell % SIDE, y: Math.floor(cell / SIDE) };
}
