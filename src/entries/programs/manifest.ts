import { z } from "zod";
import type { TextFile } from "../../core/contest.ts";
import { unknownName } from "../../core/errors.ts";
import { shellCommand } from "../../core/shell.ts";
import { conform } from "../../files/json.ts";
import { parseYaml } from "../../files/yaml.ts";
import type { Commands } from "./source.ts";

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

export function readManifest(file: TextFile): Commands {
  const { data } = parseYaml(file);
  const pairs = data instanceof Object && !Array.isArray(data) ? Object.entries(data) : [];
  const fields = Object.fromEntries(pairs.map(([key, value]) => [key.toLowerCase(), value]));
  const known = Object.keys(schema.shape);
  const unknown = Object.keys(fields).find((key) => !known.includes(key));
  if (unknown !== undefined) throw unknownName("manifest key", unknown, known, { file: file.path });
  const { build, run } = conform(fields, schema, { file: file.path });
  return { build, run };
}
