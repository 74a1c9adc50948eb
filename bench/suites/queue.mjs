import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { figure, median, report, SCRATCH, seconds, tiltyard } from "../tools.mjs";
import { randomGenes, writeField } from "./plants.mjs";

export default async function queue() {
  if (spawnSync("redis-server", ["--version"]).error)
    return report("the queue", "not run", "needs redis-server");
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const url = `redis://127.0.0.1:${port}`;
  const redis = spawn("redis-server", ["--port", port, "--bind", "127.0.0.1", "--save", ""], {
    cwd: SCRATCH,
  });
  await once(redis.stdout, "data");
  const worker = spawn(process.execPath, ["dist/cli.cjs", "worker", "--queue", url]);
  try {
    await once(worker.stderr, "data");
    const times = { local: [], queued: [] };
    // New genes each time, so that the worker has nothing of the last run to go on.
    for (let i = 0; i < 7; i++) {
      const command = ["judge", "plants", writeField(randomGenes(100)), "--seed", i];
      times.local.push(await seconds(() => tiltyard(...command)));
      times.queued.push(await seconds(() => tiltyard(...command, "--queue", url)));
    }
    const [local, queued] = [median(times.local), median(times.queued)];
    report(
      "100 genes, 100 trials, queued",
      `${figure(queued)} s`,
      `${figure(queued / local)}x local (${figure(local)} s)`,
    );
  } finally {
    worker.kill();
    redis.kill();
  }
}
