// Who is working. Times are Redis's own, because the machines' clocks may differ.
import type { Redis } from "ioredis";
import { PREFIX } from "./redis.ts";

const KEY = `${PREFIX}:workers`;
export const ANNOUNCE_EVERY_MILLISECONDS = 1000;
const GONE_AFTER_SECONDS = 6;

/** Every version must be able to read this, to tell the user which workers it refuses. */
export interface Presence {
  readonly name: string;
  readonly build: string;
  readonly slots: number;
}

async function now(redis: Redis): Promise<number> {
  return Number((await redis.time())[0]);
}

export async function announce(redis: Redis, worker: Presence): Promise<void> {
  const time = await now(redis);
  await redis
    .multi()
    .zadd(KEY, time, JSON.stringify(worker))
    .zremrangebyscore(KEY, 0, time - GONE_AFTER_SECONDS)
    .exec();
}

export async function withdraw(redis: Redis, worker: Presence): Promise<void> {
  await redis.zrem(KEY, JSON.stringify(worker));
}

export async function presentWorkers(redis: Redis): Promise<Presence[]> {
  const since = (await now(redis)) - GONE_AFTER_SECONDS;
  return (await redis.zrangebyscore(KEY, since, "+inf")).map((text) => JSON.parse(text));
}
