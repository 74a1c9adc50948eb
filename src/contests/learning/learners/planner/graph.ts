import type { Population } from "../acs/population.ts";
import { indexOfStates, StateIndex } from "../state-index.ts";

/** In place of a next state: nothing is known, or the episode ends. */
export const UNKNOWN = -1;
const END = -2;

/** States that rules anticipate are added up to this many pairs. States really met always are. */
const MOST_PAIRS = 2 ** 23;

/**
 * The world as a planner knows it. A pair, `state * actions + action`, leads where it was seen to
 * lead if it has been tried, and otherwise where the rules reliably anticipate.
 */
export class Graph {
  readonly states: StateIndex;
  readonly actions: number;
  /** By state: whether it has been met, and what the last arrival there paid and whether it ended. */
  readonly isMet: boolean[] = [];
  private readonly arrivalRewards: number[] = [];
  private readonly isEnd: boolean[] = [];
  /** By pair. */
  readonly tries: number[] = [];
  private readonly rewards: number[] = [];
  private readonly likeliest: number[] = [];
  /** How often each next state followed, for the pairs that have had more than one. */
  readonly scattered = new Map<number, Map<number, number>>();
  /** What a step that ends nothing pays on average: the guess for a state never met. */
  usualReward = 0;
  private usualSteps = 0;
  private readonly population: Population;
  private readonly codes: Int32Array;

  constructor(population: Population, actions: number) {
    this.population = population;
    this.actions = actions;
    this.codes = new Int32Array(population.encoding.bins.length);
    this.states = new StateIndex(this.codes.length);
  }

  meet(codes: Int32Array): number {
    const state = this.add(codes);
    this.isMet[state] = true;
    return state;
  }

  record(pair: number, reward: number, arrival: number, terminated: boolean): void {
    const next = terminated ? END : arrival;
    const tries = this.tries[pair]++;
    let counts = this.scattered.get(pair);
    if (!counts && tries > 0 && next !== this.likeliest[pair]) {
      counts = new Map([[this.likeliest[pair], tries]]);
      this.scattered.set(pair, counts);
    }
    const count = (counts?.get(next) ?? 0) + 1;
    counts?.set(next, count);
    if (count > (counts?.get(this.likeliest[pair]) ?? 0)) this.likeliest[pair] = next;
    this.rewards[pair] += (reward - this.rewards[pair]) / (tries + 1);
    this.arrivalRewards[arrival] = reward;
    this.isEnd[arrival] = terminated;
    if (!terminated) this.usualReward += (reward - this.usualReward) / ++this.usualSteps;
  }

  /** Where the pair has most often led, or where the rules first said that it would. For finding routes. */
  likelyNext(pair: number): number {
    if (this.tries[pair] > 0) return this.likeliest[pair];
    if (this.likeliest[pair] === UNKNOWN) {
      const codes = this.anticipate(this.states, pair);
      if (!codes || this.tries.length >= MOST_PAIRS) return UNKNOWN;
      this.likeliest[pair] = this.add(codes);
    }
    return this.isEnd[this.likeliest[pair]] ? END : this.likeliest[pair];
  }

  /** Each pair's next state and reward as they now seem, out to every state that the rules reach. */
  survey(): { states: StateIndex; nexts: number[]; rewards: number[] } {
    // A copy, so that looking leaves training as it would have been.
    const states = indexOfStates(this.states.codes, this.codes.length);
    const nexts: number[] = [];
    const rewards: number[] = [];
    for (let pair = 0; pair < states.size * this.actions; pair++) {
      if (pair < this.tries.length && this.tries[pair] > 0) {
        nexts.push(this.likeliest[pair]);
        rewards.push(this.rewards[pair]);
        continue;
      }
      const codes = this.anticipate(states, pair);
      const hasRoom = states.size * this.actions < MOST_PAIRS;
      const next = codes ? (hasRoom ? states.intern(codes) : states.find(codes)) : UNKNOWN;
      const isMet = next >= 0 && next < this.isMet.length && this.isMet[next];
      nexts.push(isMet && this.isEnd[next] ? END : next);
      rewards.push(isMet ? this.arrivalRewards[next] : this.usualReward);
    }
    return { states, nexts, rewards };
  }

  private anticipate(states: StateIndex, pair: number): Int32Array | undefined {
    const codes = states.read(Math.floor(pair / this.actions), this.codes);
    const rule = this.population.mostReliable(codes, pair % this.actions);
    if (!rule) return undefined;
    for (let i = 0; i < codes.length; i++) {
      if (!rule.isWild(rule.effect, i)) codes[i] = rule.effect[2 * i];
    }
    return codes;
  }

  private add(codes: Int32Array): number {
    const state = this.states.intern(codes);
    if (state < this.isMet.length) return state;
    this.isMet.push(false);
    this.isEnd.push(false);
    this.arrivalRewards.push(this.usualReward);
    for (let action = 0; action < this.actions; action++) {
      this.tries.push(0);
      this.rewards.push(0);
      this.likeliest.push(UNKNOWN);
    }
    return state;
  }
}
