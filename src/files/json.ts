import { existsSync, readFileSync } from "node:fs";
import type { z } from "zod";
import { InputError, type Place } from "../core/errors.ts";

/** Checks data from a file against a schema, and names the first key that is wrong. */
export function conform<Value>(data: unknown, schema: z.ZodType<Value>, place?: Place): Value {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`${path.length > 0 ? `${path.join(".")}: ` : ""}${message}.`, place);
}

export function parseJson<Value>(text: string, schema: z.ZodType<Value>, place?: Place): Value {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new InputError(`this is not valid JSON: ${(error as Error).message}.`, place);
  }
  return conform(data, schema, place);
}

/** Each whole line of a file, and the byte after it: a kill may have cut the last one short. */
export function* jsonLines<Value extends object>(
  file: string,
  schema: z.ZodType<Value>,
): Generator<Value & { readonly place: Place; readonly end: number }> {
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  for (let line = 1, start = 0; ; line++) {
    const end = bytes.indexOf("\n", start) + 1;
    if (end === 0) return;
    const place = { file, line };
    yield { ...parseJson(bytes.toString("utf8", start, end), schema, place), place, end };
    start = end;
  }
}
