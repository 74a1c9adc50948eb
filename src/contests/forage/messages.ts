import { z } from "zod";

export const init = {};

export const turn = {
  grid: z
    .array(z.int().min(-1).max(255))
    .length(25)
    .describe("the 5 x 5 view, row by row; the move is an index into it"),
  grain: z.int().nonnegative(),
  game: z.int().nonnegative(),
  last: z.int().min(0).max(2).describe("what the last move found: 0 nothing, 1 grain, 2 game"),
  time: z.int().positive().describe("moves left, this one included"),
};

export type Turn = z.infer<z.ZodObject<typeof turn>>;
