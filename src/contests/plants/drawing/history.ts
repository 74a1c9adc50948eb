import type { Random } from "../../../core/random.ts";
import type { Plans } from "../plans.ts";
import { areas, sideFor, YEARS } from "../trial.ts";
import { createWorld, type World } from "../world.ts";

/** Bookmarks hold two bytes a square. Only the largest worlds go without one for every year. */
const MOST_BOOKMARKED_SQUARES = 110_000_000;

/** A trial played once through, so that any moment of it is at most a year or two away. */
export class History {
  /** Each species' cells at the end of each year. */
  readonly areas: number[][] = [];
  private readonly world: World;
  private readonly plans: Plans;
  private readonly random: Random;
  private readonly yearsApart: number;
  private readonly bookmarks: (() => void)[] = [];

  constructor(plans: Plans, random: Random) {
    const genes = plans.genes.length;
    const world = createWorld(sideFor(genes));
    this.world = world;
    this.plans = plans;
    this.random = random;
    this.yearsApart = Math.ceil((YEARS * world.side ** 2) / MOST_BOOKMARKED_SQUARES);
    world.scatterSeeds(genes, random);
    for (let year = 0; year < YEARS; year++) {
      if (year % this.yearsApart === 0) {
        const [restore, { state }] = [world.bookmark(), random];
        this.bookmarks.push(() => {
          restore();
          random.state = state;
        });
      }
      world.playYear(plans, random);
      this.areas.push(areas(world, genes));
    }
  }

  /** The world after `step` of `year`, counted from 0. It holds until the next call. */
  at(year: number, step: number): World {
    const { world, plans, random, yearsApart } = this;
    this.bookmarks[Math.floor(year / yearsApart)]();
    for (let skipped = 0; skipped < year % yearsApart; skipped++) world.playYear(plans, random);
    world.playYear(plans, random, step);
    return world;
  }
}
