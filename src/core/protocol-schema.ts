// The one source of the protocol's validation, its types and its JSON Schema.
import { z } from "zod";
import { type MessageFields, PROTOCOL_VERSION, type Reply } from "./protocol.ts";

export const replySchema: z.ZodType<Reply> = z.looseObject({
  move: z.int().describe("the choice; what it numbers is the contest's"),
  finished: z.boolean().optional().describe("learning only: ends training after this move"),
});

/** A JSON Schema that every line of a match fits, with each kind of line under `$defs`. */
export function protocolSchemaOf({ init, turn }: MessageFields): object {
  const lines = {
    init: z.object({
      type: z.literal("init"),
      protocol: z.literal(PROTOCOL_VERSION),
      seed: z.uint32().describe("for the entry's own random choices; unrelated to the world's"),
      timeLimit: z.number().describe("CPU seconds for the whole match"),
      ...init,
    }),
    turn: z.object({ type: z.literal("turn"), ...turn }),
    end: z.object({ type: z.literal("end"), score: z.number() }),
    reply: replySchema,
  };
  const named = Object.entries(lines).map(([name, schema]) => {
    const { $schema: _, ...plain } = z.toJSONSchema(schema);
    return [name, plain];
  });
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: `Tiltyard protocol ${PROTOCOL_VERSION}`,
    anyOf: Object.keys(lines).map((name) => ({ $ref: `#/$defs/${name}` })),
    $defs: Object.fromEntries(named),
  };
}
