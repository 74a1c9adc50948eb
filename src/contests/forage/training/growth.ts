import type { Random } from "../../../core/random.ts";
import {
  type Branch,
  childrenOf,
  INPUTS,
  type Input,
  isBranch,
  isInput,
  nodesOf,
  OPERATIONS,
  type Operation,
  type Term,
  type Tree,
} from "./language.ts";

/** Each as often as its odds. */
export const ALL_OPERATIONS = Object.entries(OPERATIONS).flatMap(([name, { odds }]) =>
  new Array<Operation>(odds).fill(name as Operation),
);
const ALL_INPUTS = Object.keys(INPUTS) as Input[];
const CELL_INPUTS = ALL_INPUTS.filter((input) => INPUTS[input].perCell);

/** Three figures keep a program readable. */
export const rounded = (value: number) => Number(value.toPrecision(3));
/** Close to a standard normal. */
export const bell = (random: Random) =>
  2 * (random.uniform() + random.uniform() + random.uniform()) - 3;

/** Keeps a constant well inside what a float holds, however long it drifts. */
export function bounded(value: number): number {
  return Math.sign(value) * Math.min(1e5, Math.max(1e-5, Math.abs(value)));
}

export function replaceLeaf(tree: Tree, leaf: Tree, other: Tree): Tree {
  if (!isBranch(tree)) return tree === leaf ? other : tree;
  return [tree[0], ...childrenOf(tree).map((child) => replaceLeaf(child, leaf, other))];
}

/** Draws new parts of programs. `designed` is empty on the primitive track. */
export class Growth {
  private readonly random: Random;
  private readonly designed: readonly Tree[];

  constructor(designed: readonly Tree[], random: Random) {
    this.random = random;
    this.designed = designed;
  }

  /** A choice between two trees, by a comparison whose result is the same for every cell. */
  either(a: Tree, b: Tree): Branch {
    const { random } = this;
    const shared = ALL_INPUTS.filter((input) => !INPUTS[input].perCell);
    const left = random.pick(shared);
    const others = shared.filter((input) => input !== left);
    const right = random.chance(0.5) ? this.constant(left) : random.pick(others);
    return random.chance(0.5) ? ["choose", left, right, a, b] : ["choose", left, right, b, a];
  }

  /** A copy in which one leaf, wherever it occurs, has become another. */
  variant(tree: Tree): Tree {
    const leaf = this.random.pick(nodesOf(tree).filter((node) => !isBranch(node)));
    return replaceLeaf(tree, leaf, this.neighbour(leaf));
  }

  shifted(constant: number): number {
    return bounded(rounded(constant * Math.exp(0.8 * bell(this.random))));
  }

  /** The same children under another operation, or another leaf, more often than not a similar one. */
  neighbour(node: Tree): Tree {
    const { random } = this;
    if (isBranch(node)) {
      const alike = ALL_OPERATIONS.filter((name) => OPERATIONS[name].arity === node.length - 1);
      return [random.pick(alike), ...childrenOf(node)];
    }
    if (random.chance(0.4)) return this.leaf(node);
    if (typeof node === "number") return this.shifted(node);
    const { reach } = isInput(node) ? INPUTS[node] : { reach: 0 };
    const alike = ALL_INPUTS.filter((input) => input !== node && INPUTS[input].reach === reach);
    return random.pick(alike) ?? this.leaf(node);
  }

  term(): Term {
    const { random, designed } = this;
    if (designed.length > 0 && random.chance(0.6)) return [this.weight(), random.pick(designed)];
    if (random.chance(0.35)) return [this.weight(), this.functionOfOneInput()];
    return [this.weight(), this.tree(random.pick([0, 1, 1, 1, 1, 2, 2, 2]))];
  }

  /** An operation on an input and constants: the first within its range, the others fractions of it. */
  private functionOfOneInput(): Branch {
    const { random } = this;
    const operation = random.pick(ALL_OPERATIONS);
    const input = random.chance(0.3) ? "height" : random.pick(CELL_INPUTS);
    const constants = Array.from({ length: OPERATIONS[operation].arity - 1 }, (_, i) =>
      rounded(INPUTS[input].reach * (i === 0 ? random.uniform() : 10 ** random.between(-2, 0))),
    );
    return [operation, input, ...constants];
  }

  weight(): number {
    return rounded(this.random.pick([-1, 1]) * 10 ** this.random.between(-1.5, 1.5));
  }

  tree(depth: number, sibling?: Tree): Tree {
    if (depth === 0) return this.leaf(sibling);
    const operation = this.random.pick(ALL_OPERATIONS);
    const children: Tree[] = [];
    while (children.length < OPERATIONS[operation].arity) {
      children.push(this.tree(this.random.chance(0.5) ? 0 : depth - 1, children.at(-1)));
    }
    return [operation, ...children];
  }

  private leaf(sibling?: Tree): Tree {
    const { random } = this;
    if (random.chance(sibling === undefined ? 0.05 : 0.4)) return this.constant(sibling);
    // A register of an input counts as a leaf, unless designed inputs already supply such state.
    if (this.designed.length === 0 && random.chance(0.3)) {
      return [random.chance(0.7) ? "total" : "previous", random.pick(CELL_INPUTS)];
    }
    // The view is the only sense that a forager has, so it is drawn most.
    if (random.chance(0.2)) return "height";
    return random.pick([...(random.chance(0.6) ? CELL_INPUTS : ALL_INPUTS), ...this.designed]);
  }

  private constant(sibling?: Tree): number {
    const { random } = this;
    const meetsInput = sibling !== undefined && isInput(sibling) && random.chance(0.85);
    if (meetsInput) return rounded(random.between(0, INPUTS[sibling].reach));
    return rounded(random.chance(0.3) ? random.uniform() : 10 ** random.between(-1, 2.5));
  }
}
