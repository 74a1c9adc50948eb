import type { Random } from "../../../core/random.ts";
import { DIRECTIONS, GENE_LENGTH } from "../plant.ts";

const LETTERS = `${DIRECTIONS}S`;
/** The rotations and reflections of the grid, as what U, D, L and R become. */
const SYMMETRIES = ["UDLR", "UDRL", "DULR", "DURL", "LRUD", "LRDU", "RLUD", "RLDU"];

function letters(count: number, random: Random): string {
  return Array.from({ length: count }, () => random.pick(LETTERS)).join("");
}

export function randomGene(random: Random): string {
  return letters(GENE_LENGTH, random);
}

/** The same plant, turned or mirrored. */
export function turned(gene: string, random: Random): string {
  const symmetry = random.pick(SYMMETRIES);
  return gene.replace(/[UDLR]/g, (letter) => symmetry[DIRECTIONS.indexOf(letter)]);
}

type Change = (head: string, tail: string, mate: string, random: Random) => string;

/** Each acts at a cut in the gene. A plant is a path, so shifting or turning its tail keeps its shape. */
const CHANGES: readonly Change[] = [
  (head, tail, _, random) => head + letters(1, random) + tail.slice(1),
  (head, tail, _, random) => head + letters(1, random) + tail,
  (head, tail) => head + tail.slice(1),
  (head, tail) => head + tail.slice(1, 2) + tail[0] + tail.slice(2),
  (head, tail, _, random) => head + turned(tail, random),
  (head, tail, _, random) => head + tail.slice(0, 1 + random.below(4)) + tail,
  (head, _, mate) => head + mate.slice(head.length),
];

const CHANCE_OF_ANOTHER_CHANGE = 0.4;

export function varyGene(parent: string, mate: string, random: Random): string {
  let gene = parent;
  do {
    const cut = random.below(GENE_LENGTH);
    const changed = random.pick(CHANGES)(gene.slice(0, cut), gene.slice(cut), mate, random);
    gene = (changed + letters(1, random)).slice(0, GENE_LENGTH);
  } while (random.chance(CHANCE_OF_ANOTHER_CHANGE));
  return gene;
}
