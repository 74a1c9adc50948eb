import { ACTION, type Forest, GOAL, NONE, PLAN } from "./forest.ts";

export const RULE_SETS = ["competition", "literature"] as const;
export type RuleSet = (typeof RULE_SETS)[number];

/** Next steps that are no node. Every node is greater. */
export const ACHIEVED = -1;
export const NOT_ARRIVED = -2;

/** In `after`, the end of a plan whose goal's condition must then hold. It is its own inverse. */
export function goalCheck(goal: number): number {
  return NOT_ARRIVED - 1 - goal;
}

/** A forest under one rule set, with the tables that make a move cheap. */
export interface Rulebook {
  readonly forest: Forest;
  readonly rules: RuleSet;
  /** 1 for a goal whose condition counts: it is skipped if that holds, and checked at the end. */
  readonly conditional: Uint8Array;
  /** What follows a finished step: the next step, a `goalCheck` or `ACHIEVED`. */
  readonly after: Int32Array;
  /** The intention that each node belongs to. */
  readonly owner: Int32Array;
}

export function rulebookOf(forest: Forest, rules: RuleSet): Rulebook {
  const { kind, parent, end, spans } = forest;
  const conditional = new Uint8Array(kind.length);
  const after = new Int32Array(kind.length);
  const owner = new Int32Array(kind.length);
  let intention = -1;
  for (let node = 0; node < kind.length; node++) {
    const above = parent[node];
    if (above === NONE) {
      intention++;
      after[node] = ACHIEVED;
    } else if (kind[node] === PLAN) {
      after[node] = conditional[above] ? goalCheck(above) : after[above];
    } else {
      after[node] = end[node] < end[above] ? end[node] : after[above];
    }
    owner[node] = intention;
    const hasCondition = kind[node] === GOAL && spans[2 * node] < spans[2 * node + 1];
    if (rules === "competition" && hasCondition) conditional[node] = 1;
  }
  return { forest, rules, conditional, after, owner };
}

/** No run has more moves than this: an action is done at most once, and so is a finishing skip. */
export function mostMoves({ kind, roots }: Forest): number {
  return kind.reduce((count, nodeKind) => count + (nodeKind === ACTION ? 1 : 0), roots.length);
}
