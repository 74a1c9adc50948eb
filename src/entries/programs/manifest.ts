import { LineCounter, parseDocument, visit } from "yaml";
import { z } from "zod";
import type { TextFile } from "../../core/contest.ts";
import { InputError, unknownName } from "../../core/errors.ts";
import { shellCommand } from "../../core/shell.ts";
import { conform } from "../../files/json.ts";
import type { Commands } from "./source.ts";

const LONGEST_MANIFEST = 64 * 1024;
const COMMAND = "give a command, such as `run: python3 solver.py`";

const command = z.union(
  [z.string().trim().min(1), z.array(z.string()).min(1).transform(shellCommand)],
  COMMAND,
);
const schema = z.object(
  {
    version: z.literal("1", "this Tiltyard reads version 1").optional(),
    build: z.union([z.literal("").transform(() => undefined), command]).optional(),
    run: command,
  },
  COMMAND,
);

export function readManifest({ path, text }: TextFile): Commands {
  if (text.length > LONGEST_MANIFEST)
    throw new InputError("a manifest is at most 64 KiB.", { file: path });
  const lineCounter = new LineCounter();
  // Every value is text: `run: true` is a command, too.
  const document = parseDocument(text, { schema: "failsafe", prettyErrors: false, lineCounter });
  const [error] = document.errors;
  if (error)
    throw new InputError(`${error.message}.`, {
      file: path,
      line: lineCounter.linePos(error.pos[0]).line,
    });
  visit(document, {
    Alias() {
      throw new InputError("put a command that starts with * in quotes.", { file: path });
    },
  });
  const data: unknown = document.toJS();
  const pairs = data instanceof Object && !Array.isArray(data) ? Object.entries(data) : [];
  const fields = Object.fromEntries(pairs.map(([key, value]) => [key.toLowerCase(), value]));
  const known = Object.keys(schema.shape);
  const unknown = Object.keys(fields).find((key) => !known.includes(key));
  if (unknown !== undefined) throw unknownName("manifest key", unknown, known, { file: path });
  const { build, run } = conform(fields, schema, { file: path });
  return { build, run };
}
