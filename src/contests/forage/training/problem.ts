import { Random } from "../../../core/random.ts";
import { type InstanceSet, type Problem, range } from "../../../evolution/problem.ts";
import { generateMap } from "../generator.ts";
import { type ForageMap, randomStart } from "../map.ts";
import { type ForageOptions, fixedStart } from "../options.ts";
import { Referee } from "../referee.ts";
import { assistance } from "./designed.ts";
import { type Forager, sizeOf } from "./language.ts";
import { prepare } from "./machine.ts";
import { Variation } from "./variation.ts";

/** The training maps from which the assisted track learns where food lies. */
export const SURVEYED_MAPS = 10;
/** Making a map costs more than a game, so training goes round these, from a new start each time. */
export const TRAINING_MAPS = 250;
const MOST_MAPS_KEPT = 400;
/** A training game ends once this many moves have found nothing. */
export const PATIENCE = 1000;
export const NODE_COST = 0.0015;
/** For each island in turn, the credit for food beyond a balanced diet. */
export const SURPLUS_CREDITS = [0, 0.15, 0.3, 0.45];

export function forageProblem(
  track: string,
  options: ForageOptions,
  seed: string,
): Problem<Forager> {
  const referee = new Referee();
  const maps = new Map<string, ForageMap>();

  function instanceOf(set: InstanceSet, instance: number) {
    const name = `${seed} ${set} map ${set === "training" ? instance % TRAINING_MAPS : instance}`;
    const map = maps.get(name) ?? generateMap(options, new Random(name));
    if (set === "training" || maps.size < MOST_MAPS_KEPT) maps.set(name, map);
    const random = new Random(`${seed} ${set} start ${instance}`);
    return { map, start: fixedStart(options) ?? randomStart(map, random) };
  }

  function fitness(forager: WebAssembly.ExportValue, island: number): number {
    for (let found = -1; referee.time > 0 && referee.grain + referee.game > found; ) {
      found = referee.grain + referee.game;
      referee.play(forager, PATIENCE);
    }
    const credit = SURPLUS_CREDITS[island % SURPLUS_CREDITS.length];
    return referee.score + credit * Math.abs(referee.grain - referee.game);
  }

  const surveyed = () => range(0, SURVEYED_MAPS).map((i) => instanceOf("training", i).map);
  const designed = track === "assisted" ? assistance(surveyed()) : [];

  return {
    create: (random) => new Variation(designed, random).create(),
    vary: (parent, mate, random) => new Variation(designed, random).vary(parent, mate),
    measure: (forager) => ({ nodes: sizeOf(forager) }),
    evaluate(foragers, { set, instances, island }) {
      const games = instances.map((instance) => instanceOf(set, instance));
      return foragers.map((forager) => {
        const ready = prepare(forager);
        const thrift = 1 - NODE_COST * sizeOf(forager);
        return games.map(({ map, start }) => {
          referee.start(map, start);
          if (island !== undefined) return thrift * fitness(ready(), island);
          referee.play(ready());
          return referee.score;
        });
      });
    },
  };
}
