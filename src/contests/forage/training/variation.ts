import type { Random } from "../../../core/random.ts";
import { Circuit } from "./circuit.ts";
import { ALL_OPERATIONS, bell, bounded, Growth, replaceLeaf, rounded } from "./growth.ts";
import {
  childrenOf,
  type Forager,
  isBranch,
  nodesOf,
  OPERATIONS,
  sizeOf,
  type Tree,
} from "./language.ts";

export const MOST_NODES = 80;
export const MOST_TABLES = 4;

/** Replaces the node that has this index in `nodesOf(tree)`. */
function replaceNode(tree: Tree, index: number, replace: (node: Tree) => Tree): Tree {
  let next = 0;
  const visit = (node: Tree): Tree => {
    if (next++ === index) return replace(node);
    return isBranch(node) && next <= index ? [node[0], ...childrenOf(node).map(visit)] : node;
  };
  return visit(tree);
}

const isConstant = (tree: Tree) => typeof tree === "number";

/** Whether it fits the machine, and each term can tell one cell from another. */
function isViable(forager: Forager): boolean {
  if (forager.length === 0 || sizeOf(forager) > MOST_NODES) return false;
  const { steps, terms, tables } = new Circuit(forager);
  return tables.length <= MOST_TABLES && terms.every((term) => steps[term].perCell);
}

/** Makes and changes foragers at random. */
export class Variation {
  private readonly random: Random;
  private readonly grow: Growth;

  constructor(designed: readonly Tree[], random: Random) {
    this.random = random;
    this.grow = new Growth(designed, random);
  }

  create(): Forager {
    return this.viable(() =>
      Array.from({ length: 2 + this.random.below(3) }, () => this.grow.term()),
    );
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
    return [...forager, this.grow.term()];
  }

  dropTerm(forager: Forager): Forager {
    return forager.toSpliced(this.random.below(forager.length), 1);
  }

  copyTerm(forager: Forager): Forager {
    const [weight, tree] = this.random.pick(forager);
    return [
      ...forager,
      [this.random.chance(0.7) ? weight : this.grow.weight(), this.grow.variant(tree)],
    ];
  }

  swapNode(forager: Forager): Forager {
    return this.atNode(forager, (node) => this.grow.neighbour(node));
  }

  regrow(forager: Forager): Forager {
    return this.atNode(forager, () => this.grow.tree(1 + this.random.below(2)));
  }

  wrap(forager: Forager): Forager {
    return this.atNode(forager, (node) => {
      const operation = this.random.pick(ALL_OPERATIONS);
      const { arity } = OPERATIONS[operation];
      const others = Array.from({ length: arity - 1 }, () =>
        this.random.chance(0.25)
          ? this.grow.variant(node)
          : this.grow.tree(this.random.below(2), node),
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
      return this.atNode(forager, (node) => this.grow.either(node, this.grow.variant(node)));
    }
    const choice = this.grow.either(constant, this.grow.shifted(constant));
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
}

/** How a child is made: each is a method above. The percentages add up to 100. */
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
