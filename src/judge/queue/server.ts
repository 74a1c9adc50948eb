import { once } from "node:events";
import { hostname } from "node:os";
import { serialize } from "node:v8";
import { type Job as QueuedJob, Worker } from "bullmq";
import type { Notify } from "../../core/contest.ts";
import { plural } from "../../core/errors.ts";
import { contestAddress, loadContest } from "../contests.ts";
import type { TaskInput } from "../executor.ts";
import { LocalPool } from "../pool.ts";
import { MissingBlob } from "./blobs.ts";
import { ANNOUNCE_EVERY_MILLISECONDS, announce, withdraw } from "./presence.ts";
import { BUILD, connect, KEEP_SECONDS, PREFIX, QUEUE, shown } from "./redis.ts";
import { Unpacker } from "./unpacker.ts";
import type { Answer, Order } from "./wire.ts";

export interface WorkerRequest {
  readonly queue: string;
  readonly workers?: number | string;
  /** Modules of users' own contests that this machine may play. */
  readonly contests?: readonly string[];
  /** `false` lets the queue run programs unconfined on this machine. */
  readonly sandbox?: boolean;
  /** Ends the work. Tasks under way go to other workers. */
  readonly signal: AbortSignal;
  readonly onNote?: Notify;
}

/** A killed worker's task is free again when its lock has lapsed and been noticed: within 16 s. */
const RECOVERY = {
  lockDuration: 8000,
  stalledInterval: 4000,
  maxStalledCount: 100,
  runRetryDelay: 500,
  drainDelay: 2,
};

/** Plays a queue's tasks on this machine until the signal is raised. */
export async function serveQueue(request: WorkerRequest): Promise<void> {
  const { signal, sandbox = true, onNote } = request;
  const contests = (request.contests ?? []).map(contestAddress);
  await Promise.all(contests.map(loadContest));
  const pool = new LocalPool(request.workers, Infinity);
  const redis = await connect(request.queue).catch(async (error) => {
    await pool.close();
    throw error;
  });
  const unpacker = new Unpacker(redis, { sandbox, contests });

  async function answerTo(id: string, order: Order): Promise<Answer> {
    try {
      const input = (await unpacker.inputOf(order)) as TaskInput<typeof order.task>;
      return { id, result: await pool.run(order.task, input) };
    } catch (error) {
      if (error instanceof MissingBlob) return { id, missing: error.hash };
      const { name, message, stack } = error as Error;
      return { id, error: { name, message: `on ${hostname()}: ${message}`, stack } };
    }
  }

  async function serve({ id = "", data }: QueuedJob<Order>): Promise<void> {
    const answer = await answerTo(id, data);
    if (signal.aborted) return;
    await Promise.all([
      redis.rpush(data.replyTo, serialize(answer)),
      redis.expire(data.replyTo, KEEP_SECONDS),
    ]);
  }

  // One task more than processes, so that the next is at hand when one ends.
  const options = { connection: redis, prefix: PREFIX, concurrency: pool.slots + 1, ...RECOVERY };
  const worker = new Worker<Order>(QUEUE, serve, options).on("error", () => {});
  const presence = { name: `${hostname()}/${process.pid}`, build: BUILD, slots: pool.slots };
  const isUp = () => redis.status === "ready";
  const timer = setInterval(
    () => isUp() && announce(redis, presence).catch(() => {}),
    ANNOUNCE_EVERY_MILLISECONDS,
  );
  try {
    await announce(redis, presence);
    onNote?.(
      `Working for ${shown(request.queue)} with ${plural(pool.slots, "process", "processes")}, as Tiltyard ${BUILD}.`,
    );
    if (!signal.aborted) await once(signal, "abort");
  } finally {
    clearInterval(timer);
    if (isUp()) await withdraw(redis, presence);
    await Promise.all([worker.close(true), pool.close()]);
    redis.disconnect();
  }
}
