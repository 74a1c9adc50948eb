import { resolve } from "node:path";
import { Redis } from "ioredis";
import { describe, expect } from "vitest";
import { generate, judge } from "../../dist/index.js";
import { announce } from "../../src/judge/queue/presence.ts";
import { scratch, testWith, tiltyard } from "../support/index.ts";
import { freePort, startRedis } from "../support/redis.ts";

const test = testWith("redis-server");
const DICE = resolve("test/fixtures/dice.mjs");
const SLOW = {
  contest: DICE,
  entries: ["builtin:best"],
  trials: 60,
  seed: 1,
  options: { pause: 20 },
};

/** Judges on the queue, and does `mishap` once the first outcome is in. */
function judgeThrough(queue, mishap) {
  let seen = 0;
  const onOutcome = () => {
    if (++seen === 1) mishap();
  };
  return judge({ ...SLOW, queue, onOutcome });
}

describe.concurrent("a queue", () => {
  testWith(
    "redis-server",
    "bwrap",
    "python3",
  )("gives exactly the local result, for every kind of entry", async ({ onTestFinished }) => {
    const { url, startWorker } = await startRedis(onTestFinished);
    const worker = await startWorker();
    const maps = scratch();
    await generate({ contest: "forage", count: 2, out: maps });
    const program = {
      contest: "corridor-20-v0",
      entries: ["builtin:acs2", "examples/starters/learning/entry.py"],
      options: { steps: 500, episodes: 2 },
    };
    for (const request of [
      { contest: "plants", entries: ["examples/plants/field.gdp"] },
      { contest: "forage", entries: ["builtin:bands"], instances: [maps] },
      program,
    ]) {
      const same = { ...request, trials: 3, seed: 1 };
      expect(await judge({ ...same, queue: url })).toEqual(await judge(same));
    }
    await expect(judge({ ...program, queue: url, sandbox: false })).rejects.toThrow(
      /started with --no-sandbox/,
    );
    await expect(judge({ ...SLOW, queue: url })).rejects.toThrow(/--contest dice.mjs/);
    worker.child.kill("SIGINT");
    expect((await worker.done).status).toBe(0);
  });

  test("outlasts a worker that is killed mid-job", async ({ onTestFinished }) => {
    const { url, startWorker } = await startRedis(onTestFinished);
    const doomed = await startWorker(["--contest", DICE]);
    const run = await judgeThrough(url, () => {
      doomed.child.kill("SIGKILL");
      return startWorker(["--contest", DICE]);
    });
    expect(run).toEqual(await judge(SLOW));
  });

  test("outlasts a Redis that restarts with nothing", async ({ onTestFinished }) => {
    const { url, start, stop, startWorker } = await startRedis(onTestFinished);
    await startWorker(["--contest", DICE]);
    expect(await judgeThrough(url, () => stop().then(start))).toEqual(await judge(SLOW));
  });

  test("says so when its only worker is of another version, or Redis is not there", async ({
    onTestFinished,
  }) => {
    const { url } = await startRedis(onTestFinished);
    const redis = new Redis(url);
    const play = (queue) => tiltyard(["judge", "plants", "builtin:example", "--queue", queue]);
    const timer = setInterval(
      () => announce(redis, { name: "old", build: "0.0.1+0", slots: 8 }),
      200,
    );
    const refused = await play(url);
    clearInterval(timer);
    await redis.quit();
    expect(refused).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(
        /old is refused: it runs Tiltyard 0.0.1[\s\S]*error: no worker of this version/,
      ),
    });
    const absent = await play(`redis://:sesame@127.0.0.1:${await freePort()}`);
    expect(absent).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/cannot use Redis.*ECONNREFUSED/),
    });
    expect((await play(url.replace("sesame", "barley"))).stderr).toMatch(/WRONGPASS/);
    expect(refused.stderr + absent.stderr).not.toContain("sesame");
  });
});
