import { createHash } from "node:crypto";

/** SHA-256, in hexadecimal, of plain data as JSON. */
export function hashOf(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}
