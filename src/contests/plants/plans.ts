import {
  DIRECTIONS,
  GROW_PRICE,
  grow,
  NEVER_WAITS,
  nextLetter,
  type Plant,
  sow,
  sprout,
} from "./plant.ts";

/*
 * A square stays taken for the year and a seed goes under the plant's own tip. So all that a plant
 * does up to its next try at a free square follows from its state and which neighbours are taken.
 * That is a plan, packed into an integer that is never 0:
 *
 *   bit 0       it leaves a seed under its tip
 *   bits 1-2    the direction of the try
 *   bits 3-8    the step of the try, or 0 when it has finished for the year
 *   bits 9-30   its state at the try
 */
export const DIRECTION_SHIFT = 1;
export const STEP_SHIFT = 3;
export const STEP_MASK = 63;
export const STATE_SHIFT = 9;
/** Step 0, with a spare bit set so that it differs from a plan not yet worked out. */
const FINISHED = 1 << STATE_SHIFT;

/** A plan's place in the table: state, then whether the try failed, then a bit a taken neighbour. */
export const ROW_SHIFT = 5;
export const FAILED = 1 << 4;

/** 256 MiB of table. States are forgotten past this, which costs time and changes no result. */
const MOST_STATES = 2 ** 21;

/** A state as one exact number, so that equal states share their plans. */
function encode(species: number, plant: Plant): number {
  // A large plant needs no savings beyond the price of the try that it is about to make.
  const energy = plant.cells >= NEVER_WAITS ? GROW_PRICE : plant.energy;
  const counters = (((plant.step << 6) | plant.lettersRead) << 6) | plant.cells;
  return species * 2 ** 27 + ((((counters << 8) | energy) << 1) | Number(plant.tipHasSeed));
}

function decode(state: number): Plant {
  const bits = state % 2 ** 27;
  return {
    step: bits >> 21,
    lettersRead: (bits >> 15) & 63,
    energy: (bits >> 1) & 255,
    cells: (bits >> 9) & 63,
    tipHasSeed: (bits & 1) === 1,
  };
}

/** The plans of a field's genes, each worked out when first needed. State s is species s's sprout. */
export class Plans {
  table = new Int32Array(0);
  readonly genes: readonly string[];
  private readonly wrap: boolean;
  private readonly mostStates: number;
  private states: number[] = [];
  private readonly stateIds = new Map<number, number>();

  constructor(genes: readonly string[], wrap: boolean, mostStates = MOST_STATES) {
    this.genes = genes;
    this.wrap = wrap;
    this.mostStates = mostStates;
    this.forget();
  }

  /** Only between years, when no plant holds a state. */
  trim(): void {
    if (this.states.length > this.mostStates) this.forget();
  }

  /** Works out the plan at `place`. This may replace `table`. */
  fill(place: number, species: number): number {
    const state = place >> ROW_SHIFT;
    const plant = decode(this.states[state]);
    const failed = place & FAILED;
    if (state >= this.genes.length && !failed) grow(plant);
    const plan = this.plan(species, plant, place & 15);
    this.table[place] = plan;
    return plan;
  }

  private plan(species: number, plant: Plant, takenNeighbours: number): number {
    let seeded = 0;
    for (;;) {
      const letter = nextLetter(plant, this.genes[species], this.wrap);
      if (letter === undefined) return FINISHED | seeded;
      const direction = DIRECTIONS.indexOf(letter);
      if (direction < 0) {
        if (sow(plant)) seeded = 1;
      } else if (((takenNeighbours >> direction) & 1) === 0) {
        const state = this.idOf(encode(species, plant)) << STATE_SHIFT;
        return state | (plant.step << STEP_SHIFT) | (direction << DIRECTION_SHIFT) | seeded;
      }
    }
  }

  private idOf(state: number): number {
    let id = this.stateIds.get(state);
    if (id === undefined) {
      id = this.states.push(state) - 1;
      this.stateIds.set(state, id);
      if (id << ROW_SHIFT === this.table.length) {
        const larger = new Int32Array((id + (id >> 1)) << ROW_SHIFT);
        larger.set(this.table);
        this.table = larger;
      }
    }
    return id;
  }

  private forget(): void {
    this.states = this.genes.map((_gene, species) => encode(species, sprout()));
    this.stateIds.clear();
    this.table = new Int32Array((this.genes.length * 256) << ROW_SHIFT);
  }
}
