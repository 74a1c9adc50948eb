import { Fault, type Reply } from "../../core/protocol.ts";
import { replySchema } from "../../core/protocol-schema.ts";

const EXAMPLE = 'A reply is one line such as {"move": 3}';

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

export function isReply(line: string): boolean {
  return replySchema.safeParse(parsed(line)).success;
}

/** Only an object with a move is a reply, so that a printed number is never played. */
export function parseReply(line: string): Reply {
  const value = parsed(line);
  const result = replySchema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  let cause = `it printed something to stdout that is not a reply. ${EXAMPLE}; print everything else to stderr`;
  if (value instanceof Object && "move" in value)
    cause = `its reply's ${path.join(".")} is wrong (${message}). ${EXAMPLE}`;
  else if (/^\{\s*'?move/.test(line))
    cause = `its reply is not JSON, which needs double quotes. ${EXAMPLE}`;
  else if (/^\{\s*$|\}\s*\{/.test(line))
    cause = `each reply must have one line to itself. ${EXAMPLE}`;
  throw new Fault("protocol-error", cause);
}
