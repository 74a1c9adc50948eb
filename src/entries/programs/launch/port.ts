import { on, once } from "node:events";
import { createServer, type Socket } from "node:net";
import { InputError } from "../../../core/errors.ts";
import type { Running } from "./running.ts";

const LOOPBACK = "127.0.0.1";

/** Kept open between matches, so that a solver can connect again as soon as one ends. */
const listeners = new Map<number, AsyncIterator<Socket[]>>();

async function listen(port: number): Promise<AsyncIterator<Socket[]>> {
  const server = createServer({ noDelay: true }, (socket) => socket.on("error", () => {}));
  const connections = on(server, "connection");
  await once(server.listen(port, LOOPBACK), "listening").catch((error: Error) => {
    throw new InputError(`${error.message}. Choose another port.`);
  });
  listeners.set(port, connections);
  return connections;
}

/** Waits for a program to connect. It is the user's own, so nothing limits it. */
export async function acceptOnPort(port: number): Promise<Running> {
  const connections = listeners.get(port) ?? (await listen(port));
  console.error(`Waiting for a solver to connect to ${LOOPBACK}:${port}.`);
  const [socket]: Socket[] = (await connections.next()).value;
  return {
    input: socket,
    output: socket,
    ended: new Promise((resolve) => socket.on("close", () => resolve(0))),
    isUnlimited: true,
    usage: () => undefined,
    limitReached: async () => undefined,
    stop: async () => void socket.destroy(),
  };
}
