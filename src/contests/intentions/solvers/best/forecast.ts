import { Random } from "../../../../core/random.ts";
import { literalOf, NONE } from "../../forest.ts";
import { NOT_ARRIVED } from "../../rulebook.ts";
import type { Briefing } from "../../solver.ts";
import { type Move, State } from "../../state.ts";
import type { Needs } from "./needs.ts";
import { Reflex } from "./reflex.ts";

const MOST_CONTENDERS = 8;
/** A move's head start, in goals summed over futures, for each unit of its appeal to the reflex. */
const HEAD_START = 8;
/** More futures than this tell moves apart no better, however short they are. */
const MOST_FUTURES = 300;

/**
 * Tells which moves leave the most room for error: it plays each through futures drawn from the
 * announced rates, with the reflex. What the reflex survives, a change is unlikely to wreck.
 */
export class Forecast {
  private readonly state: State;
  private readonly random: Random;
  /** Rewound for each move, so that all of them meet the same changes. */
  private readonly world = new Random(0);
  private readonly stochastic: number[];
  private readonly changesPerTick: number;
  private readonly reflex: Reflex;

  constructor({ rulebook, changeRate }: Briefing, needs: Needs, random: Random) {
    this.state = new State(rulebook);
    this.reflex = new Reflex(this.state, needs);
    this.random = random;
    this.stochastic = rulebook.forest.variables.flatMap((variable, index) =>
      variable.stochastic ? [index] : [],
    );
    this.changesPerTick = changeRate * this.stochastic.length;
  }

  get work(): number {
    return this.reflex.work;
  }

  /**
   * The most promising moves, best first, by successive halving. With no budget, they are in the
   * reflex's own order. Late goals arrive within `window` ticks.
   */
  rank(from: State, moves: readonly Move[], window: number, budget: number): Move[] {
    const { random, world, reflex } = this;
    const late = [...from.next.keys()].filter((intention) => from.next[intention] === NOT_ARRIVED);
    this.state.copyFrom(from);
    reflex.reset();
    const contenders = moves
      .map((move) => ({ move, goals: HEAD_START * reflex.appealOf(move) }))
      .sort((a, b) => b.goals - a.goals)
      .slice(0, MOST_CONTENDERS);
    const roundBudget = budget / Math.ceil(Math.log2(contenders.length));
    for (let left = contenders.length; left > 1; left = Math.ceil(left / 2)) {
      const round = contenders.slice(0, left);
      const stop = this.work + roundBudget;
      for (let future = 0; future < MOST_FUTURES && this.work < stop; future++) {
        const seed = [random.bits(), random.bits(), random.bits(), random.bits() | 1] as const;
        random.shuffle(late);
        const ticks = late.map(() => 1 + random.below(window)).sort((a, b) => a - b);
        for (const contender of round) {
          world.state = seed;
          contender.goals += this.playOut(from, contender.move, late, ticks);
        }
      }
      contenders.splice(0, left, ...round.sort((a, b) => b.goals - a.goals));
    }
    return contenders.map(({ move }) => move);
  }

  private playOut(
    from: State,
    first: Move,
    late: readonly number[],
    ticks: readonly number[],
  ): number {
    const { reflex, world } = this;
    const state = this.state.copyFrom(from);
    let arrived = 0;
    let nextChange = 1 + this.gap();
    state.play(first);
    reflex.reset();
    for (let tick = 1; ; tick++) {
      for (; nextChange < tick + 1; nextChange += this.gap()) {
        state.set(literalOf(world.pick(this.stochastic), world.chance(0.5)));
        reflex.work++;
      }
      while (arrived < late.length && ticks[arrived] <= tick) state.admit(late[arrived++]);
      state.settle();
      const move = reflex.choose();
      if (move !== NONE) state.play(move);
      else if (arrived === late.length) return state.achieved;
      else tick = Math.min(ticks[arrived], Math.floor(nextChange)) - 1;
    }
  }

  /** The time to the next change: infinite in a world that never changes. */
  private gap(): number {
    return this.changesPerTick > 0
      ? -Math.log(this.world.uniform()) / this.changesPerTick
      : Number.POSITIVE_INFINITY;
  }
}
