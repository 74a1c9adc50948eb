// The language of evolved foragers. A program scores each cell of the view with a weighted sum of
// expression trees, and the forager jumps to the best cell that it may enter.
import { HIGHEST } from "../map.ts";
import { MOVES } from "../referee.ts";

/** Products, registers and memory stay within plus or minus this, so nothing can overflow. */
export const LIMIT = 1e6;
export const MEMORY_SIDE = 256;

interface InputSpec {
  readonly meaning: string;
  /** Whether it differs between the cells of one view. */
  readonly perCell: boolean;
  /** A constant that is made to meet this input is drawn from 0 to this. */
  readonly reach: number;
}

export const INPUTS = {
  height: { meaning: "grid[cell]", perCell: true, reach: HIGHEST },
  dx: { meaning: "the cell's column in the view, -2 to 2", perCell: true, reach: 2 },
  dy: { meaning: "the cell's row in the view, -2 to 2", perCell: true, reach: 2 },
  noise: { meaning: "a new random number for each cell, 0 to 31", perCell: true, reach: 31 },
  here: { meaning: "grid[12]", perCell: false, reach: HIGHEST },
  grain: { meaning: "the argument grain", perCell: false, reach: MOVES / 8 },
  game: { meaning: "the argument game", perCell: false, reach: MOVES / 8 },
  last: { meaning: "the argument last", perCell: false, reach: 2 },
  time: { meaning: "the argument time", perCell: false, reach: MOVES },
} satisfies Record<string, InputSpec>;

/**
 * `r` is the operation's own register. It starts at 0 and is set from the cell that is chosen.
 * `odds` is how often the operation is drawn, relative to the others.
 */
export const OPERATIONS = {
  add: { arity: 2, odds: 2, meaning: "a + b" },
  subtract: { arity: 2, odds: 3, meaning: "a - b" },
  times: { arity: 2, odds: 4, meaning: "a * b" },
  least: { arity: 2, odds: 1, meaning: "the smaller of a and b" },
  most: { arity: 2, odds: 1, meaning: "the larger of a and b" },
  distance: { arity: 2, odds: 4, meaning: "|a - b|" },
  near: { arity: 3, odds: 5, meaning: "c - |a - b|, but at least 0: a soft test of equality" },
  choose: { arity: 4, odds: 1, meaning: "c if a > b, otherwise d" },
  previous: { arity: 1, odds: 2, meaning: "r, which then becomes a" },
  total: { arity: 1, odds: 4, meaning: "r + a, which r then becomes" },
  fade: { arity: 2, odds: 1, meaning: "a + r * b, which r then becomes" },
  hold: { arity: 2, odds: 1, meaning: "b if a > 0, otherwise r; r then becomes that" },
  memory: {
    arity: 3,
    odds: 4,
    meaning: "m[a][b] of its own 256 x 256 table, to which c is then added",
  },
} as const;

export type Input = keyof typeof INPUTS;
export type Operation = keyof typeof OPERATIONS;
export type DesignedInput = "x" | "y" | "visits" | "crowd" | "region" | "onward" | "wanted";
export type Leaf = number | Input | DesignedInput;
export type Branch = readonly [Operation, ...Tree[]];
export type Tree = Leaf | Branch;
export type Term = readonly [weight: number, tree: Tree];
export type Forager = readonly Term[];

export function isBranch(tree: Tree): tree is Branch {
  return typeof tree === "object";
}

export function isInput(tree: Tree): tree is Input {
  return typeof tree === "string" && tree in INPUTS;
}

export function childrenOf(tree: Tree): Tree[] {
  return isBranch(tree) ? (tree.slice(1) as Tree[]) : [];
}

/** Every subtree, each before its children. */
export function nodesOf(tree: Tree): Tree[] {
  return [tree, ...childrenOf(tree).flatMap(nodesOf)];
}

export function sizeOf(forager: Forager): number {
  return forager.reduce((size, [, tree]) => size + 1 + nodesOf(tree).length, 0);
}

function treeText(tree: Tree): string {
  return isBranch(tree) ? `(${tree[0]} ${childrenOf(tree).map(treeText).join(" ")})` : `${tree}`;
}

const WEIGHT_WIDTH = 9;
const LINE_WIDTH = 92;

/** Breaks a tree that is too long for its line into a line for each child. */
function treeLines(tree: Tree, margin: number): string[] {
  const text = treeText(tree);
  if (!isBranch(tree) || margin + text.length <= LINE_WIDTH) return [text];
  const children = childrenOf(tree).flatMap((child) => treeLines(child, margin + 2));
  return `(${[tree[0], ...children].join("\n  ")})`.split("\n");
}

/** The lines of a program: each term's weight, then its tree as a Lisp expression. */
export function foragerText(forager: Forager): string[] {
  return forager.flatMap(([weight, tree]) =>
    treeLines(tree, WEIGHT_WIDTH).map(
      (line, i) => `${(i > 0 ? "" : `${weight}`).padStart(WEIGHT_WIDTH - 1)} ${line}`,
    ),
  );
}
