import { randomUUID } from "node:crypto";
import { deserialize } from "node:v8";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { Notify } from "../../core/contest.ts";
import { InputError } from "../../core/errors.ts";
import type { Executor, TaskInput, TaskResult, Tasks } from "../executor.ts";
import { revive } from "../task-errors.ts";
import { upload } from "./blobs.ts";
import { type Parcel, parcelOf } from "./parcels.ts";
import { presentWorkers } from "./presence.ts";
import { BUILD, connect, PREFIX, QUEUE, shown } from "./redis.ts";
import type { Answer, Order } from "./wire.ts";

interface Pending extends Parcel {
  readonly task: keyof Tasks;
  /** How often a worker has lacked one of its blobs. */
  misses: number;
  /** Whether Redis should have its job. */
  isQueued?: boolean;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

const CHECK_EVERY_MILLISECONDS = 1000;
/** How long to wait for a first worker, and for workers or a Redis that have gone. */
const [FIRST_PATIENCE_SECONDS, PATIENCE_SECONDS] = [5, 45];
const MOST_MISSES = 8;
const TRUST_MILLISECONDS = 60_000;

/**
 * Runs tasks on the machines that serve a Redis queue. Redis is trusted to keep nothing: a task is
 * ours until it is answered, and goes out again if it vanishes. Tasks are pure, so twice does no harm.
 */
export class QueueExecutor implements Executor {
  slots = 1;
  private readonly pending = new Map<string, Pending>();
  /** The blobs that Redis has or is getting, as far as we know. */
  private readonly uploads = new Map<string, Promise<void>>();
  private readonly vanished: string[] = [];
  private readonly told = new Set<string>();
  private readonly replyTo = `${PREFIX}:answers:${randomUUID()}`;
  private readonly queue: Queue<Order>;
  private readonly timer: NodeJS.Timeout;
  private readonly redis: Redis;
  private readonly listener: Redis;
  private readonly where: string;
  private readonly notify: Notify;
  private giveUpAt?: number;
  private patience = FIRST_PATIENCE_SECONDS;
  private lack?: string;
  private isClosed = false;

  private constructor(url: string, redis: Redis, listener: Redis, notify: Notify) {
    this.redis = redis;
    this.listener = listener;
    this.where = shown(url);
    this.notify = notify;
    this.queue = new Queue<Order>(QUEUE, { connection: redis, prefix: PREFIX }).on(
      "error",
      () => {},
    );
    this.timer = setInterval(() => this.check(), CHECK_EVERY_MILLISECONDS);
    this.listen().catch((error) => this.rejectAll(error));
  }

  static async open(url: string, notify: Notify): Promise<QueueExecutor> {
    const redis = await connect(url);
    const executor = new QueueExecutor(
      url,
      redis,
      redis.duplicate().on("error", () => {}),
      notify,
    );
    await executor.countWorkers();
    return executor;
  }

  run<Name extends keyof Tasks>(task: Name, input: TaskInput<Name>): Promise<TaskResult<Name>> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new Error("The queue is closed.");
      this.send({
        ...parcelOf(task, input),
        task,
        misses: 0,
        resolve: resolve as Pending["resolve"],
        reject,
      });
    });
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    clearInterval(this.timer);
    const unwanted = [...this.pending.keys()];
    this.rejectAll(new Error("The queue is closed."));
    if (this.redis.status === "ready")
      await Promise.allSettled(unwanted.map((id) => this.queue.remove(id)));
    this.listener.disconnect();
    this.redis.disconnect();
  }

  /** Files are large and workers keep them, so one is sent only as `missing`. */
  private send(pending: Pending, missing?: string): void {
    const { task, input, blobs } = pending;
    const id = randomUUID();
    pending.isQueued = false;
    this.pending.set(id, pending);
    const needed = [...blobs].filter(
      ([hash, blob]) => typeof blob !== "string" || hash === missing,
    );
    const queued = async () => {
      await Promise.all(needed.map(([hash, blob]) => this.uploadOnce(hash, blob)));
      const options = { jobId: id, removeOnComplete: true, removeOnFail: true };
      await this.queue.add(task, { task, input, replyTo: this.replyTo }, options);
      if (this.pending.has(id)) pending.isQueued = true;
    };
    queued().catch((error) => {
      this.pending.delete(id);
      pending.reject(error);
    });
  }

  private uploadOnce(hash: string, blob: Buffer | string): Promise<void> {
    const known = this.uploads.get(hash);
    if (known) return known;
    const fresh = upload(this.redis, hash, blob);
    this.uploads.set(hash, fresh);
    // Forgotten soon, since Redis may lose it, and a file at once, since it is sent on request alone.
    const forget = () => this.uploads.delete(hash);
    fresh.then(
      () => setTimeout(forget, typeof blob === "string" ? 0 : TRUST_MILLISECONDS).unref(),
      forget,
    );
    return fresh;
  }

  private async listen(): Promise<void> {
    for (;;) {
      const popped = await this.listener.blpopBuffer(this.replyTo, 0);
      if (popped) this.take(deserialize(popped[1]));
    }
  }

  private take(answer: Answer): void {
    const pending = this.pending.get(answer.id);
    if (!pending) return;
    this.pending.delete(answer.id);
    if ("result" in answer) pending.resolve(answer.result);
    else if ("error" in answer) pending.reject(revive(answer.error));
    else if (++pending.misses > MOST_MISSES + pending.blobs.size) {
      const remedy = `Check that it has not changed, and that Redis at ${this.where} has room.`;
      pending.reject(new InputError(`a file does not reach the workers. ${remedy}`));
    } else {
      if (typeof pending.blobs.get(answer.missing) !== "string") this.uploads.clear();
      this.send(pending, answer.missing);
    }
  }

  private async countWorkers(): Promise<void> {
    const workers = await presentWorkers(this.redis);
    let slots = 0;
    for (const { name, build, slots: own } of workers) {
      if (build === BUILD) slots += own;
      else if (!this.told.has(name))
        this.notify(
          `The worker ${name} is refused: it runs Tiltyard ${build}, and this is ${BUILD}.`,
        );
      this.told.add(name);
    }
    // Two tasks a process, so that the next is there when one ends.
    this.slots = Math.max(1, 2 * slots);
    this.lack =
      slots > 0
        ? undefined
        : `no worker${workers.length > 0 ? " of this version" : ""} is on the queue at ${this.where}. Start \`tiltyard worker --queue URL\``;
    if (slots > 0) this.patience = PATIENCE_SECONDS;
  }

  private check(): void {
    const isUp = this.redis.status === "ready";
    const lack = isUp ? this.lack : `Redis at ${this.where} has gone. Start it again`;
    if (!lack || this.pending.size === 0) this.giveUpAt = undefined;
    else if (this.giveUpAt === undefined) {
      this.giveUpAt = performance.now() + 1000 * this.patience;
      this.notify(`Waiting up to ${this.patience} s: ${lack}.`);
    } else if (performance.now() > this.giveUpAt) this.rejectAll(new InputError(`${lack}.`));
    if (isUp) Promise.all([this.countWorkers(), this.resendLost()]).catch(() => {});
  }

  /** A job is gone when it has just been answered, too, so it gets until the next check. */
  private async resendLost(): Promise<void> {
    for (const id of this.vanished.splice(0)) {
      const pending = this.pending.get(id);
      if (pending && this.pending.delete(id)) this.send(pending);
    }
    for (const [id, { isQueued }] of [...this.pending]) {
      if (isQueued && !(await this.redis.exists(this.queue.toKey(id)))) this.vanished.push(id);
    }
  }

  private rejectAll(error: Error): void {
    for (const { reject } of this.pending.values()) reject(error);
    this.pending.clear();
  }
}
