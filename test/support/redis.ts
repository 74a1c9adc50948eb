import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, vi } from "vitest";
import { scratch, startTiltyard } from "./index.ts";

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

const waitFor = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** A Redis of this test's own, with a password, which keeps nothing through a restart. */
export async function startRedis(whenFinished = onTestFinished) {
  const port = await freePort();
  const flags = ["--port", port, "--bind", "127.0.0.1", "--save", "", "--requirepass", "sesame"];
  let server = null;
  async function start() {
    let printed = "";
    server = spawn("redis-server", flags, { cwd: scratch() });
    server.stdout.on("data", (text) => {
      printed += text;
    });
    await waitFor(() => expect(printed).toContain("Ready to accept"));
  }
  async function stop() {
    if (server.kill("SIGKILL")) await once(server, "exit");
  }
  await start();
  whenFinished(stop);
  const url = `redis://:sesame@127.0.0.1:${port}`;

  /** A worker with a folder and a cache of its own, as on another machine. */
  async function startWorker(flags = [], env = {}) {
    const cwd = scratch();
    const options = { cwd, env: { ...process.env, TILTYARD_CACHE: cwd, ...env } };
    const worker = startTiltyard(["worker", "--queue", url, "--workers=1", ...flags], options);
    whenFinished(() => worker.child.kill("SIGKILL"));
    await waitFor(() => expect(worker.output.stderr).toContain("Working for"));
    return worker;
  }
  return { url, start, stop, startWorker };
}
