// The elements of a forest file: where each may stand, and its attributes in lower case.
import { ACTION, GOAL, type Kind, PLAN } from "../forest.ts";

export interface Element {
  readonly name: string;
  readonly parents: readonly string[];
  readonly attributes: readonly string[];
  /** For the elements that are nodes, with the attribute that holds their condition. */
  readonly node?: { readonly kind: Kind; readonly condition: string };
}

const STEP_ATTRIBUTES = ["name", "precondition", "postcondition", "in-condition"];
export const ELEMENTS: readonly Element[] = [
  { name: "Forest", parents: [], attributes: ["name"] },
  { name: "Environment", parents: ["Forest"], attributes: [] },
  {
    name: "Literal",
    parents: ["Environment"],
    attributes: ["name", "stochastic", "initval", "value"],
  },
  {
    name: "Goal",
    parents: ["Forest", "Plan"],
    attributes: ["name", "goal-condition", "in-condition"],
    node: { kind: GOAL, condition: "goal-condition" },
  },
  {
    name: "Plan",
    parents: ["Goal"],
    attributes: STEP_ATTRIBUTES,
    node: { kind: PLAN, condition: "precondition" },
  },
  {
    name: "Action",
    parents: ["Plan"],
    attributes: STEP_ATTRIBUTES,
    node: { kind: ACTION, condition: "precondition" },
  },
];
export const ELEMENT_BY_NAME = new Map(
  ELEMENTS.map((element) => [element.name.toLowerCase(), element]),
);
