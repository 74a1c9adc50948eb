import { Random } from "../../../core/random.ts";
import { type Problem, range, type Trials } from "../../../evolution/problem.ts";
import { Plans } from "../plans.ts";
import { playTrial } from "../trial.ts";
import { randomGene, turned, varyGene } from "./variation.ts";

/** A co-evolving world has this many genes, of which at least two are past champions. */
const FIELD = 10;
const CANDIDATES_IN_A_FIELD = 8;
/** Candidates that share a world with a given field in training. More would change the game. */
const RESPONSES_IN_A_FIELD = 4;
/** A larger field is sampled. From 100 genes on, the rules give each the same room. */
const MOST_OPPONENTS = 96;
/** A field's plans are worked out as it plays, so it is kept for a few trials. */
const TRIALS_A_FIELD = 2;

function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const copy = [...items];
  random.shuffle(copy);
  return copy;
}

/** Without `rivals` it co-evolves. A trial scores every candidate in its world, which saves most. */
export function plantsProblem(
  rivals: readonly string[],
  wrap: boolean,
  seed: string,
): Problem<string> {
  const coevolves = rivals.length === 0;

  function opponentsFor(candidates: number, { archive }: Trials<string>, random: Random): string[] {
    if (!coevolves) return shuffled(rivals, random).slice(0, MOST_OPPONENTS);
    // Turned at random, because an unknown rival may face any way.
    return range(0, FIELD - candidates).map(() =>
      archive.length > 0 ? turned(random.pick(archive), random) : randomGene(random),
    );
  }

  function evaluate(genes: readonly string[], trials: Trials<string>): number[][] {
    const { set, instances, island } = trials;
    const responses = set === "training" ? RESPONSES_IN_A_FIELD : 1;
    const worlds = Math.ceil(genes.length / (coevolves ? CANDIDATES_IN_A_FIELD : responses));
    const scores = genes.map((): number[] => []);
    for (let first = 0; first < instances.length; first += TRIALS_A_FIELD) {
      const random = new Random(`${seed} ${set} ${instances[first]} ${island}`);
      const order = shuffled(range(0, genes.length), random);
      for (let world = 0; world < worlds; world++) {
        const members = order.filter((_, place) => place % worlds === world);
        const opponents = opponentsFor(members.length, trials, random);
        const plans = new Plans([...members.map((member) => genes[member]), ...opponents], wrap);
        for (const _ of instances.slice(first, first + TRIALS_A_FIELD)) {
          const areas = playTrial(plans, random);
          for (const [place, member] of members.entries()) scores[member].push(areas[place]);
        }
      }
    }
    return scores;
  }

  return { create: randomGene, vary: varyGene, evaluate, coevolves };
}
