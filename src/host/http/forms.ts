import { InputError } from "../../core/errors.ts";
import { decodeText } from "../../files/read.ts";
import { type Page, page } from "../pages/layout.ts";
import type { Yard } from "../store/yard.ts";
import type { Visit } from "./context.ts";

export const SEE_OTHER = 303;

/** A small form's fields, with a file's text in its place. */
export async function formOf(c: Visit): Promise<Record<string, string | undefined>> {
  const body = await c.req.parseBody().catch(() => {
    throw new InputError("the form cannot be read.");
  });
  const fields = Object.entries(body).map(async ([name, value]) => [
    name,
    value instanceof File
      ? decodeText(name, new Uint8Array(await value.arrayBuffer())).text
      : value,
  ]);
  return Object.fromEntries(await Promise.all(fields));
}

export function show(c: Visit, yard: Yard, content: Page) {
  return c.html(page(yard, content, c.var.visitor));
}
