import { createHash, randomBytes } from "node:crypto";

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** 160 random bits cannot be found from their hash, so it needs no salt and no slowness. */
export function newToken(): { token: string; hash: string } {
  const token = `ty_${randomBytes(20).toString("hex")}`;
  return { token, hash: sha256(token) };
}
