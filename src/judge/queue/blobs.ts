// Bytes in Redis under their SHA-256, in chunks, so that an image of gigabytes is never one value.
import { createHash, randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import type { Redis } from "ioredis";
import { KEEP_SECONDS, PREFIX } from "./redis.ts";

const CHUNK_BYTES = 4 * 2 ** 20;

/** Redis does not hold a blob whole. The judge sends it when a worker says so. */
export class MissingBlob extends Error {
  readonly hash: string;

  constructor(hash: string) {
    super(`Redis lacks the blob ${hash}`);
    this.hash = hash;
  }
}

const keyOf = (name: string) => `${PREFIX}:blob:${name}`;

function* chunksOf(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

/** `blob` is the bytes, or the path of a file. */
export async function upload(redis: Redis, hash: string, blob: Buffer | string): Promise<void> {
  const chunks =
    typeof blob === "string"
      ? createReadStream(blob, { highWaterMark: CHUNK_BYTES })
      : chunksOf(blob);
  const draft = keyOf(randomUUID());
  for await (const chunk of chunks) {
    await Promise.all([redis.rpush(draft, chunk), redis.expire(draft, KEEP_SECONDS)]);
  }
  // If a restart lost the draft or its start, the worker finds that out and asks again.
  await redis.rename(draft, keyOf(hash)).catch(() => {});
}

/** Throws after the last chunk unless they have the hash. */
export async function* download(redis: Redis, hash: string): AsyncGenerator<Buffer> {
  const check = createHash("sha256");
  for (let index = 0; ; index++) {
    const chunk = await redis.lindexBuffer(keyOf(hash), index);
    if (!chunk) break;
    check.update(chunk);
    yield chunk;
  }
  if (check.digest("hex") !== hash) throw new MissingBlob(hash);
}
