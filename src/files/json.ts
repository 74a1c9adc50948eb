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
