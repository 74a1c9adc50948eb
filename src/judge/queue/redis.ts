import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { Redis } from "ioredis";
import { InputError } from "../../core/errors.ts";
import { MANIFEST, packagePath } from "../../files/package.ts";

/** The worker's file names its chunks by their contents, so its hash covers all the code that plays. */
export const BUILD = `${MANIFEST.version}+${createHash("sha256")
  .update(readFileSync(packagePath("dist/worker.js")))
  .digest("hex")
  .slice(0, 8)}`;

export const PREFIX = "tiltyard";
/** A queue for each build, so that a worker can never take another version's job. */
export const QUEUE = `jobs-${BUILD}`;
/** How long answers and files wait in Redis for someone who may have gone. */
export const KEEP_SECONDS = 600;

/** The URL without its password, for messages. */
export function shown(url: string): string {
  const { protocol, host } = new URL(url);
  return `${protocol}//${host}`;
}

/** Connects, or says why not. Once connected, it reconnects for ever, and commands wait for that. */
export async function connect(url: string): Promise<Redis> {
  if (!/^rediss?:\/\/./.test(url) || !URL.canParse(url)) {
    throw new InputError("the queue must be a URL such as redis://:PASSWORD@HOST:6379.");
  }
  const redis = new Redis(url, {
    lazyConnect: true,
    connectTimeout: 5000,
    maxRetriesPerRequest: null,
    retryStrategy: () => 250,
    // Other users of a machine can read a command line.
    password: process.env.TILTYARD_REDIS_PASSWORD,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      // The handler stays, since a lost connection is no reason to end the process.
      redis.on("error", reject).connect().then(resolve, reject);
      timer = setTimeout(reject, 5000, new Error("it does not answer"));
    });
  } catch (error) {
    redis.disconnect();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new InputError(
      `cannot use Redis at ${shown(url)}: ${message || code}. Start it, or check the URL.`,
    );
  } finally {
    clearTimeout(timer);
  }
  return redis;
}
