import { InputError } from "../../core/errors.ts";
import { type GivenOptions, resolveOptions } from "../../core/options.ts";
import { Random, type Seed } from "../../core/random.ts";
import { generateMap } from "./generator.ts";
import { GAME, HIGHEST, IMPASSABLE, randomStart } from "./map.ts";
import { type ForageOptions, fixedStart, OPTIONS } from "./options.ts";
import { MOVES, Referee } from "./referee.ts";

const VIEW = 25;
/** Each game has a referee, whose memory takes a large share of the address space. */
const MOST_GAMES = 1024;

/**
 * Fractal World with the interface of a batch of learning environments. An observation is the
 * arguments of `Next_Move`, a reward is the rise in the score, and each episode has a new map.
 */
export class ForageBatch {
  readonly observationSpace = {
    kind: "discrete",
    low: [...Array<number>(VIEW).fill(IMPASSABLE), 0, 0, 0, 0],
    high: [...Array<number>(VIEW).fill(HIGHEST), MOVES, MOVES, GAME, MOVES],
  } as const;
  readonly actionSpace = { n: VIEW };
  private readonly options: ForageOptions;
  private readonly referees: Referee[];
  private readonly result;
  private random = new Random(Math.random());

  constructor(count: number, options: GivenOptions) {
    if (!(count >= 1 && count <= MOST_GAMES))
      throw new InputError(`a forage batch holds 1 to ${MOST_GAMES} games.`);
    this.options = resolveOptions(OPTIONS, options, "forage option");
    this.referees = Array.from({ length: count }, () => new Referee());
    const values = this.observationSpace.low.length * count;
    this.result = {
      observations: new Float64Array(values),
      finalObservations: new Float64Array(values),
      rewards: new Float64Array(count),
      terminated: new Uint8Array(count),
      truncated: new Uint8Array(count),
    };
  }

  reset({ seed }: { readonly seed?: Seed } = {}): { observations: Float64Array } {
    if (seed !== undefined) this.random = new Random(seed);
    for (const lane of this.referees.keys()) this.restart(lane);
    return this.result;
  }

  step(actions: Int32Array): ForageBatch["result"] {
    const { result, referees } = this;
    for (let lane = 0; lane < referees.length; lane++) {
      const referee = referees[lane];
      const before = referee.score;
      referee.move(actions[lane]);
      const isOver = referee.time === 0;
      result.rewards[lane] = referee.score - before;
      result.terminated[lane] = Number(isOver);
      this.observe(lane, isOver ? result.finalObservations : result.observations);
      if (isOver) this.restart(lane);
    }
    return result;
  }

  private restart(lane: number): void {
    const map = generateMap(this.options, this.random);
    this.referees[lane].start(map, fixedStart(this.options) ?? randomStart(map, this.random));
    this.observe(lane, this.result.observations);
  }

  private observe(lane: number, into: Float64Array): void {
    const count = this.referees.length;
    const referee = this.referees[lane];
    const view = referee.look();
    for (let cell = 0; cell < VIEW; cell++) into[cell * count + lane] = view[cell];
    const counts = [referee.grain, referee.game, referee.last, referee.time];
    for (let i = 0; i < counts.length; i++) into[(VIEW + i) * count + lane] = counts[i];
  }
}
