import { Random } from "../../../../core/random.ts";
import { literalOf } from "../../forest.ts";
import { NOT_ARRIVED } from "../../rulebook.ts";
import type { Briefing } from "../../solver.ts";
import { type Move, State } from "../../state.ts";

/** That a simulated agent stays with its intention. Staying is both better play and less noisy. */
const STAY_CHANCE = 0.9;
/** More futures than this tell moves apart no better, however short they are. */
const MOST_FUTURES = 500;

/**
 * Tells which moves leave the most room for error: it plays each through futures drawn from the
 * announced rates, with a careless agent. What such an agent survives, a change is unlikely to wreck.
 */
export class Forecast {
  private readonly state: State;
  private readonly random: Random;
  /** Rewound for each move, so that all of them meet the same changes. */
  private readonly world = new Random(0);
  private readonly stochastic: number[];
  private readonly changesPerTick: number;
  private work = 0;

  constructor({ rulebook, changeRate }: Briefing, random: Random) {
    this.state = new State(rulebook);
    this.random = random;
    this.stochastic = rulebook.forest.variables.flatMap((variable, index) =>
      variable.stochastic ? [index] : [],
    );
    this.changesPerTick = changeRate * this.stochastic.length;
  }

  /** Best first, by successive halving. Late goals arrive within `window` ticks. */
  rank(from: State, moves: readonly Move[], window: number, budget: number): Move[] {
    const { random, world } = this;
    const late = [...from.next.keys()].filter((intention) => from.next[intention] === NOT_ARRIVED);
    const contenders = moves.map((move) => ({ move, goals: 0 }));
    const roundBudget = budget / Math.ceil(Math.log2(moves.length));
    for (let left = moves.length; left > 1; left = Math.ceil(left / 2)) {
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
    const { random, world } = this;
    const state = this.state.copyFrom(from);
    let intention = state.rulebook.owner[first];
    let arrived = 0;
    let nextChange = 1 + this.gap();
    state.play(first);
    for (let tick = 1; ; tick++) {
      this.work++;
      for (; nextChange < tick + 1; nextChange += this.gap()) {
        state.set(literalOf(world.pick(this.stochastic), world.chance(0.5)));
        this.work++;
      }
      while (arrived < late.length && ticks[arrived] <= tick) state.admit(late[arrived++]);
      state.settle();
      let count = random.chance(STAY_CHANCE) ? state.findMoves(intention) : 0;
      while (count === 0 && state.awakeCount > 0) {
        intention = state.awake[random.below(state.awakeCount)];
        count = state.findMoves(intention);
      }
      if (count > 0) state.play(state.found[count === 1 ? 0 : random.below(count)]);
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
