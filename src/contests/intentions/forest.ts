export const GOAL = 0;
export const PLAN = 1;
export const ACTION = 2;
export type Kind = typeof GOAL | typeof PLAN | typeof ACTION;

/** The parent of a top-level goal, and "nothing found" wherever a node or literal is expected. */
export const NONE = -1;

/** Twice a variable's index, plus one if it is true. So `literal ^ 1` is its negation. */
export type Literal = number;

export interface Variable {
  readonly name: string;
  /** Whether the world may change it. */
  readonly stochastic: boolean;
  readonly initial: boolean | "random";
}

/**
 * Goal-plan trees as flat arrays. Nodes are numbered in document order, because names are not
 * unique: a node's first child is the next node, and its next sibling is at its `end`.
 */
export interface Forest {
  readonly variables: readonly Variable[];
  /** The top-level goals. An intention is an index into these. */
  readonly roots: Int32Array;
  readonly names: readonly string[];
  readonly kind: Uint8Array;
  readonly parent: Int32Array;
  /** One past the node's last descendant. */
  readonly end: Int32Array;
  /** In `literals`, node n's condition starts at `spans[2n]` and its effect at `spans[2n + 1]`. */
  readonly spans: Int32Array;
  readonly literals: Int32Array;
}

export function literalOf(variable: number, value: boolean): Literal {
  return 2 * variable + (value ? 1 : 0);
}

/** A goal's condition, or the precondition of a plan or action. */
export function conditionOf({ spans, literals }: Forest, node: number): Int32Array {
  return literals.subarray(spans[2 * node], spans[2 * node + 1]);
}

export function effectOf({ spans, literals }: Forest, node: number): Int32Array {
  return literals.subarray(spans[2 * node + 1], spans[2 * node + 2]);
}

export function childrenOf({ end }: Forest, node: number): number[] {
  const children = [];
  for (let child = node + 1; child < end[node]; child = end[child]) children.push(child);
  return children;
}

/** As the XML writes it: `(EV-3,true)`. */
export function literalText(forest: Forest, literal: Literal): string {
  return `(${forest.variables[literal >> 1].name},${(literal & 1) === 1})`;
}

/** The fewest actions that finish each node when nothing is skipped. */
export function shortestExecutions(forest: Forest): Int32Array {
  const { kind, end } = forest;
  const shortest = new Int32Array(kind.length);
  for (let node = kind.length - 1; node >= 0; node--) {
    let length = kind[node] === ACTION ? 1 : 0;
    for (let child = node + 1; child < end[node]; child = end[child]) {
      if (kind[node] === PLAN) length += shortest[child];
      else if (child === node + 1 || shortest[child] < length) length = shortest[child];
    }
    shortest[node] = length;
  }
  return shortest;
}
