// The life of one plant, letter by letter. Its neighbours are the world's business.

export const GENE_LENGTH = 20;
export const STEPS = 40;
/** The growth letters; a direction is an index into this. */
export const DIRECTIONS = "UDLR";
export const COLUMN_CHANGE = [0, 0, -1, 1];
export const ROW_CHANGE = [-1, 1, 0, 0];

const READ_PRICE = 1;
export const GROW_PRICE = 3;
const SEED_PRICE = 5;
/** With this many cells a plant earns any letter's price within the step, so it never waits. */
export const NEVER_WAITS = READ_PRICE + SEED_PRICE;

export interface Plant {
  step: number;
  lettersRead: number;
  energy: number;
  cells: number;
  tipHasSeed: boolean;
}

export function sprout(): Plant {
  return { step: 0, lettersRead: 0, energy: 0, cells: 1, tipHasSeed: false };
}

/** Reads the next letter and waits until the plant can try it. `undefined` if that never comes. */
export function nextLetter(plant: Plant, gene: string, wrap: boolean): string | undefined {
  if (plant.lettersRead === GENE_LENGTH && !wrap) return undefined;
  const letter = gene[plant.lettersRead++ % GENE_LENGTH];
  const price = letter === "S" ? SEED_PRICE : GROW_PRICE;
  plant.energy -= READ_PRICE;
  do {
    plant.step++;
    plant.energy += plant.cells;
  } while (plant.energy < price);
  return plant.step <= STEPS ? letter : undefined;
}

/** Tries an `S`, and says whether that made a seed. */
export function sow(plant: Plant): boolean {
  if (plant.tipHasSeed) return false;
  plant.tipHasSeed = true;
  plant.energy -= SEED_PRICE;
  return true;
}

export function grow(plant: Plant): void {
  plant.cells++;
  plant.energy -= GROW_PRICE;
  plant.tipHasSeed = false;
}
