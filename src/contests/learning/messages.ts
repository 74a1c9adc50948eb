import { z } from "zod";

const observation = z.array(z.number());
const bounds = z
  .array(z.number().nullable())
  .describe("inclusive, one a feature; null if unbounded");

export const init = {
  observationSpace: z.object({ kind: z.enum(["discrete", "box"]), low: bounds, high: bounds }),
  actions: z.int().positive().describe("a move is one of 0 to this, less one"),
  stepLimit: z.int().nullable().describe("the longest episode; null if there is no limit"),
  trainingSteps: z.int().nonnegative(),
  evaluationEpisodes: z.int().positive(),
};

export const turn = {
  phase: z.enum(["training", "evaluation"]),
  observation,
  last: z
    .object({ observation, reward: z.number(), terminated: z.boolean(), truncated: z.boolean() })
    .nullable()
    .describe(
      "what came of the last move; null on the first turn. If it ended the episode, this turn starts a new one",
    ),
};

export type Init = z.infer<z.ZodObject<typeof init>>;
export type Turn = z.infer<z.ZodObject<typeof turn>>;
