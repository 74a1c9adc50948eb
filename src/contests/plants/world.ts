import type { Random } from "../../core/random.ts";
import {
  DIRECTION_SHIFT,
  FAILED,
  type Plans,
  ROW_SHIFT,
  STATE_SHIFT,
  STEP_MASK,
  STEP_SHIFT,
} from "./plans.ts";
import { COLUMN_CHANGE, ROW_CHANGE, STEPS } from "./plant.ts";
import { bitAt, Torus } from "./torus.ts";

const SEEDS_AN_ENTRY = 3;

export interface World {
  readonly side: number;
  /** Starts a trial: each gene gets its seeds, on distinct random squares. */
  scatterSeeds(genes: number, random: Random): void;
  /** Clears last year's cells and plays the year, or only up to and including `lastStep`. */
  playYear(plans: Plans, random: Random, lastStep?: number): void;
  /** The species of the cell on a square, or -1. */
  speciesAt(column: number, row: number): number;
  /** Between years: returns a function that brings the world back to this moment. */
  bookmark(): () => void;
}

/**
 * Two facts make this fast. A sprout with four taken neighbours only seeds its own square again,
 * and in a full world that is nine in ten, so they are skipped 32 at a time. And only tries at a
 * free square can collide, so only they are put in a random order.
 *
 * It is a closure, not a class, because V8 then builds the arrays' addresses into the loops.
 */
export function createWorld(side: number): World {
  const torus = new Torus(side);
  const { stride, words, wrapped } = torus;
  const squares = side * side;
  const offsets = Int32Array.from(ROW_CHANGE, (rows, i) => rows * stride + COLUMN_CHANGE[i]);
  // Bitboards: the squares with a cell, and those with a seed for next year.
  const taken = new Int32Array(words);
  const seeded = new Int32Array(words);
  const speciesOf = new Uint16Array(words * 32);
  // For each step, a run of (tip, plan) pairs. The run of step 0 collects finished plants.
  const queueSize = 2 * squares;
  const queues = new Int32Array((STEPS + 1) * queueSize);
  const queueEnds = new Int32Array(STEPS + 1);
  // The plants acting in this step: tip, place in the table of plans, and the square tried.
  const tips = new Int32Array(squares);
  const places = new Int32Array(squares);
  const targets = new Int32Array(squares);
  const order = new Int32Array(squares);
  let isFirstYear = true;

  function scatterSeeds(genes: number, random: Random): void {
    seeded.fill(0);
    isFirstYear = true;
    for (let sown = 0; sown < SEEDS_AN_ENTRY * genes; ) {
      const square = torus.square(random.below(side), random.below(side));
      if (bitAt(seeded, square)) continue;
      seeded[square >> 5] |= 1 << square;
      speciesOf[square] = Math.floor(sown++ / SEEDS_AN_ENTRY);
    }
  }

  /** Lists the sprouts that have a free neighbour, and returns their number. */
  function sprout(): number {
    const rowWords = stride >> 5;
    // A gene without an S must not live on by resting; after one year none is left.
    const mayRest = isFirstYear ? 0 : -1;
    let count = 0;
    for (let word = rowWords; word < words - rowWords; word++) {
      const up = taken[word - rowWords];
      const down = taken[word + rowWords];
      const left = (taken[word] << 1) | (taken[word - 1] >>> 31);
      const right = (taken[word] >>> 1) | (taken[word + 1] << 31);
      const resting = up & down & left & right & mayRest;
      let active = seeded[word] & ~resting;
      seeded[word] &= resting;
      for (; active !== 0; active &= active - 1) {
        const bit = 31 - Math.clz32(active & (0 - active));
        const square = (word << 5) | bit;
        tips[count] = square;
        places[count++] =
          (speciesOf[square] << ROW_SHIFT) |
          ((up >> bit) & 1) |
          (((down >> bit) & 1) << 1) |
          (((left >> bit) & 1) << 2) |
          (((right >> bit) & 1) << 3);
      }
    }
    return count;
  }

  /** Lists the plants queued for `step`, lets them try their squares, and returns their number. */
  function grow(step: number, random: Random): number {
    const start = step * queueSize;
    const count = (queueEnds[step] - start) >> 1;
    let contenders = 0;
    for (let i = 0; i < count; i++) {
      const tip = queues[start + 2 * i];
      const plan = queues[start + 2 * i + 1];
      const target = wrapped[tip + offsets[(plan >> DIRECTION_SHIFT) & 3]];
      tips[i] = tip;
      places[i] = ((plan >> STATE_SHIFT) << ROW_SHIFT) | FAILED;
      targets[i] = target;
      order[contenders] = i;
      contenders += bitAt(taken, target) ^ 1;
    }
    random.shuffle(order, contenders);
    for (let turn = 0; turn < contenders; turn++) {
      const i = order[turn];
      const target = targets[i];
      if (bitAt(taken, target)) continue;
      taken[target >> 5] |= 1 << target;
      speciesOf[target] = speciesOf[tips[i]];
      tips[i] = target;
      places[i] ^= FAILED;
    }
    // The mirrored edges may be out of date. A square wrongly seen as free costs one failed try.
    for (let i = 0; i < count; i++) {
      const tip = tips[i];
      places[i] |=
        bitAt(taken, tip - stride) |
        (bitAt(taken, tip + stride) << 1) |
        (bitAt(taken, tip - 1) << 2) |
        (bitAt(taken, tip + 1) << 3);
    }
    return count;
  }

  /** Takes each listed plant up to its next try, which is queued for its step. */
  function followPlans(plans: Plans, count: number): void {
    for (let i = 0; i < count; i++) {
      places[i] = plans.table[places[i]] || plans.fill(places[i], speciesOf[tips[i]]);
    }
    for (let i = 0; i < count; i++) {
      const tip = tips[i];
      const plan = places[i];
      seeded[tip >> 5] |= (plan & 1) << tip;
      const step = (plan >> STEP_SHIFT) & STEP_MASK;
      const slot = queueEnds[step];
      queueEnds[step] = slot + 2;
      queues[slot] = tip;
      queues[slot + 1] = plan;
    }
  }

  function playYear(plans: Plans, random: Random, lastStep = STEPS): void {
    plans.trim();
    for (let step = 0; step <= STEPS; step++) queueEnds[step] = step * queueSize;
    taken.set(seeded);
    torus.mirrorEdges(taken);
    followPlans(plans, sprout());
    isFirstYear = false;
    for (let step = 1; step <= lastStep; step++) {
      if (queueEnds[step] > step * queueSize) followPlans(plans, grow(step, random));
    }
  }

  function speciesAt(column: number, row: number): number {
    const square = torus.square(column, row);
    return bitAt(taken, square) ? speciesOf[square] : -1;
  }

  function bookmark(): () => void {
    const [seeds, species, wasFirstYear] = [seeded.slice(), speciesOf.slice(), isFirstYear];
    return () => {
      seeded.set(seeds);
      speciesOf.set(species);
      isFirstYear = wasFirstYear;
    };
  }

  return { side, scatterSeeds, playYear, speciesAt, bookmark };
}
