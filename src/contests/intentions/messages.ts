import { z } from "zod";
import { RULE_SETS } from "./rulebook.ts";

const id = z.int().nonnegative();
const literals = z.array(z.tuple([id, z.boolean()]));

export const init = {
  rules: z.enum(RULE_SETS),
  changeRate: z.number(),
  lateGoals: z.number(),
  variables: z.array(z.object({ name: z.string(), stochastic: z.boolean() })),
  goals: z.array(id).describe("the top-level goals, those still to arrive included"),
  nodes: z
    .array(
      z.object({
        kind: z.enum(["goal", "plan", "action"]),
        name: z.string(),
        children: z.array(id),
        condition: literals.describe(
          "[variable, value] pairs: a goal's condition or a precondition",
        ),
        effect: literals,
      }),
    )
    .describe("the forest in document order; a node's id is its index"),
};

export const turn = {
  tick: z.int(),
  state: z.array(z.boolean()).describe("each variable's value"),
  intentions: z
    .array(z.object({ goal: id, next: id }))
    .describe(
      "those that have arrived and are not achieved, oldest first, each with its next step",
    ),
  moves: z
    .array(
      z.object({
        move: id.describe("the action, or the top-level goal if skipping finishes it"),
        goal: id,
        plans: z.array(id).describe("the plans that this move adopts, outermost first"),
      }),
    )
    .min(1)
    .describe("the legal moves, by intention and then in document order; each is a valid reply"),
};

export type Init = z.infer<z.ZodObject<typeof init>>;
export type TurnMessage = z.infer<z.ZodObject<typeof turn>>;
