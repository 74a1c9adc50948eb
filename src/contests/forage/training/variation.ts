import type { Random } from "../../../core/random.ts";
import { Circuit } from "./circuit.ts";
import {
  type Branch,
  childrenOf,
  type Forager,
  INPUTS,
  type Input,
  isBranch,
  isInput,
  nodesOf,
  OPERATIONS,
  type Operation,
  sizeOf,
  type Term,
  type Tree,
} from "./language.ts";

export const MOST_NODES = 80;
export const MOST_TABLES = 4;

const ALL_OPERATIONS = Object.entries(OPERATIONS).flatMap(([name, { odds }]) =>
  new Array<Operation>(odds).fill(name as Operation),
);
const ALL_INPUTS = Object.keys(INPUTS) as Input[];

const CELL_INPUTS = ALL_INPUTS.filter((input) => INPUTS[input].perCell);

const rounded = (value: number) => Number(value.toPrecision(3));
const bell = (random: Random) => 2 * (random.uniform() + random.uniform() + random.uniform()) - 3;

/** Replaces the node that has this index in `nodesOf(tree)`. */
function replaceNode(tree: Tree, index: number, replace: (node: Tree) => Tree): Tree {
  let next = 0;
  const visit = (node: Tree): Tree => {
    if (next++ === index) return replace(node);
    return isBranch(node) && next <= index ? [node[0], ...childrenOf(node).map(visit)] : node;
  };
  return visit(tree);
}

function replaceLeaf(tree: Tree, leaf: Tree, other: Tree): Tree {
  if (!isBranch(tree)) return tree === leaf ? other : tree;
  return [tree[0], ...childrenOf(tree).map((child) => replaceLeaf(child, leaf, other))];
}

const isConstant = (tree: Tree) => typeof tree === "number";

/** Whether it fits the machine, and each term can tell one cell from another. */
function isViable(forager: Forager): boolean {
  if (forager.length === 0 || sizeOf(forager) > MOST_NODES) return false;
  const { steps, terms, tables } = new Circuit(forager);
  return tables.length <= MOST_TABLES && terms.every((term) => steps[term].perCell);
}

/** Makes and changes foragers at random. `designed` is empty on the primitive track. */
export class Variation {
  private readonly random: Random;
  private readonly designed: readonly Tree[];

  constructor(designed: readonly Tree[], random: Random) {
    this.random = random;
    this.designed = designed;
  }

  create(): Forager {
    return this.viable(() => Array.from({ length: 2 + this.random.below(3) }, () => this.term()));
  }

  vary(parent: Forager, mate: Forager): Forager {
    return this.viable(() => {
      let draw = this.random.below(100);
      for (const [name, { percent }] of Object.entries(CHANGES)) {
        draw -= percent;
        if (draw < 0) return this[name as keyof typeof CHANGES](parent, mate);
      }
      return parent;
    });
  }

  tune(forager: Forager): Forager {
    const { random } = this;
    const rate = random.pick([0.15, 0.3, 0.6]);
    const step = random.pick([0.2, 0.4, 0.8]);
    const nudge = (value: number, spread: number) =>
      random.chance(rate) ? rounded(value * Math.exp(spread * bell(random))) : value;
    const tuneTree = (tree: Tree): Tree => {
      if (typeof tree === "number") return bounded(nudge(tree, step * random.pick([0.1, 0.3, 1])));
      return isBranch(tree) ? [tree[0], ...childrenOf(tree).map(tuneTree)] : tree;
    };
    return forager.map(([weight, tree]) => [bounded(nudge(weight, step)), tuneTree(tree)]);
  }

  addTerm(forager: Forager): Forager {
    return [...forager, this.term()];
  }

  dropTerm(forager: Forager): Forager {
    return forager.toSpliced(this.random.below(forager.length), 1);
  }

  copyTerm(forager: Forager): Forager {
    const [weight, tree] = this.random.pick(forager);
    return [...forager, [this.random.chance(0.7) ? weight : this.weight(), this.variant(tree)]];
  }

  swapNode(forager: Forager): Forager {
    return this.atNode(forager, (node) => this.neighbour(node));
  }

  regrow(forager: Forager): Forager {
    return this.atNode(forager, () => this.tree(1 + this.random.below(2)));
  }

  wrap(forager: Forager): Forager {
    return this.atNode(forager, (node) => {
      const operation = this.random.pick(ALL_OPERATIONS);
      const { arity } = OPERATIONS[operation];
      const others = Array.from({ length: arity - 1 }, () =>
        this.random.chance(0.25) ? this.variant(node) : this.tree(this.random.below(2), node),
      );
      return [operation, ...others.toSpliced(this.random.below(arity), 0, node)];
    });
  }

  unwrap(forager: Forager): Forager {
    return this.atNode(forager, (node) => this.random.pick(nodesOf(node).slice(1)) ?? node);
  }

  split(forager: Forager): Forager {
    const { random } = this;
    const constant = random.pick(forager.flatMap(([, tree]) => nodesOf(tree).filter(isConstant)));
    if (constant === undefined || random.chance(0.3)) {
      return this.atNode(forager, (node) => this.either(node, this.variant(node)));
    }
    const choice = this.either(constant, this.shifted(constant));
    return forager.map(([weight, tree]) => [weight, replaceLeaf(tree, constant, choice)]);
  }

  borrowTerm(forager: Forager, mate: Forager): Forager {
    const kept = this.random.chance(0.5) ? forager : this.dropTerm(forager);
    return [...kept, this.random.pick(mate)];
  }

  borrowTree(forager: Forager, mate: Forager): Forager {
    return this.atNode(forager, () => this.random.pick(nodesOf(this.random.pick(mate)[1])));
  }

  private viable(make: () => Forager): Forager {
    for (;;) {
      const forager = make();
      if (isViable(forager)) return forager;
    }
  }

  private atNode(forager: Forager, replace: (node: Tree) => Tree): Forager {
    const index = this.random.below(forager.length);
    const [weight, tree] = forager[index];
    const changed = replaceNode(tree, this.random.below(nodesOf(tree).length), replace);
    return forager.with(index, [weight, changed]);
  }

  /** A choice between two trees, by a comparison whose result is the same for every cell. */
  private either(a: Tree, b: Tree): Branch {
    const { random } = this;
    const shared = ALL_INPUTS.filter((input) => !INPUTS[input].perCell);
    const left = random.pick(shared);
    const others = shared.filter((input) => input !== left);
    const right = random.chance(0.5) ? this.constant(left) : random.pick(others);
    return random.chance(0.5) ? ["choose", left, right, a, b] : ["choose", left, right, b, a];
  }

  /** A copy in which one leaf, wherever it occurs, has become another. */
  private variant(tree: Tree): Tree {
    const leaf = this.random.pick(nodesOf(tree).filter((node) => !isBranch(node)));
    return replaceLeaf(tree, leaf, this.neighbour(leaf));
  }

  private shifted(constant: number): number {
    return bounded(rounded(constant * Math.exp(0.8 * bell(this.random))));
  }

  /** The same children under another operation, or another leaf, more often than not a similar one. */
  private neighbour(node: Tree): Tree {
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

  private term(): Term {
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

  private weight(): number {
    return rounded(this.random.pick([-1, 1]) * 10 ** this.random.between(-1.5, 1.5));
  }

  private tree(depth: number, sibling?: Tree): Tree {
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

/** Keeps a constant well inside what a float holds, however long it drifts. */
function bounded(value: number): number {
  return Math.sign(value) * Math.min(1e5, Math.max(1e-5, Math.abs(value)));
}

/** How a child is made. */
export const CHANGES = {
  tune: { percent: 22, meaning: "nudge some weights and constants" },
  addTerm: { percent: 20, meaning: "add a random term" },
  dropTerm: { percent: 6, meaning: "drop a term" },
  copyTerm: { percent: 5, meaning: "add a copy of a term with one leaf changed" },
  swapNode: { percent: 8, meaning: "change one operation or leaf" },
  regrow: { percent: 4, meaning: "replace a subtree with a random one" },
  wrap: { percent: 9, meaning: "put a new operation above a subtree" },
  unwrap: { percent: 5, meaning: "replace a subtree with a part of itself" },
  split: { percent: 12, meaning: "choose between a subtree and a changed copy by a random test" },
  borrowTerm: { percent: 6, meaning: "take a term from a mate" },
  borrowTree: { percent: 3, meaning: "take a subtree from a mate" },
};
