import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { deserialize } from "node:v8";
import type { Redis } from "ioredis";
import type { Program } from "../../core/entry.ts";
import { InputError } from "../../core/errors.ts";
import { cacheFolder } from "../../entries/build-cache.ts";
import type { Job } from "../job.ts";
import { download } from "./blobs.ts";
import type { Order, SlimJob } from "./wire.ts";

const MOST_KEPT_BYTES = 512 * 2 ** 20;

/** What the person who started a worker allows, whatever the queue asks for. */
export interface Permissions {
  readonly sandbox: boolean;
  /** Users' own contests, as module URLs. */
  readonly contests: readonly string[];
}

/** Makes a task's input whole again on a worker, fetching each piece once. */
export class Unpacker {
  private readonly values = new Map<string, Promise<unknown>>();
  private keptBytes = 0;
  private readonly redis: Redis;
  private readonly permissions: Permissions;

  constructor(redis: Redis, permissions: Permissions) {
    this.redis = redis;
    this.permissions = permissions;
  }

  async inputOf({ input }: Order): Promise<unknown> {
    if (typeof input !== "string") return Promise.all(input.map((job) => this.jobOf(job)));
    const whole = await this.value<object>(input);
    this.checkConfined(whole);
    return whole;
  }

  private checkConfined(value: object): void {
    if ("sandbox" in value && !value.sandbox && this.permissions.sandbox) {
      throw new InputError(
        "a worker runs programs unconfined only if it too was started with --no-sandbox.",
      );
    }
  }

  private async jobOf({ programs, instance, contest, ...job }: SlimJob): Promise<Job> {
    const own = this.permissions.contests.find((module) => basename(module) === basename(contest));
    if (/[:./\\]/.test(contest) && !own) {
      throw new InputError(
        `a worker plays a contest of your own only if it was started with --contest ${basename(contest)}.`,
      );
    }
    return {
      ...job,
      contest: own ?? contest,
      programs: await Promise.all(
        (await this.value<Program[]>(programs)).map((program) => this.localised(program)),
      ),
      instance: typeof instance === "string" ? await this.value(instance) : instance,
    };
  }

  private async localised(program: Program): Promise<Program> {
    this.checkConfined(program);
    if (program.kind === "port") throw new InputError("a tcp: entry cannot be played on a queue.");
    if (program.kind !== "container" || !program.archive) return program;
    const { hash } = program.archive;
    return {
      ...program,
      archive: { hash, path: await this.once(hash, () => this.saveArchive(hash)) },
    };
  }

  private async saveArchive(hash: string): Promise<string> {
    const path = join(cacheFolder(), `${basename(hash)}.image`);
    if (existsSync(path)) return path;
    const draft = `${path}.${process.pid}`;
    await mkdir(cacheFolder(), { recursive: true });
    try {
      await pipeline(download(this.redis, hash), createWriteStream(draft));
      await rename(draft, path);
    } finally {
      await rm(draft, { force: true });
    }
    return path;
  }

  private value<Value>(hash: string): Promise<Value> {
    return this.once(hash, async () => {
      const bytes = await buffer(download(this.redis, hash));
      this.keptBytes += bytes.length;
      return deserialize(bytes);
    });
  }

  private once<Value>(hash: string, fetch: () => Promise<Value>): Promise<Value> {
    if (this.keptBytes > MOST_KEPT_BYTES) {
      this.values.clear();
      this.keptBytes = 0;
    }
    if (!this.values.has(hash)) {
      const fetched = fetch();
      this.values.set(hash, fetched);
      fetched.catch(() => this.values.delete(hash));
    }
    return this.values.get(hash) as Promise<Value>;
  }
}
