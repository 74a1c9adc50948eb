import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError } from "../core/errors.ts";
import { integer, parseOption } from "../core/options.ts";
import type { Source } from "./data.ts";
import { type FolderRequest, openFolder } from "./open.ts";
import { pageOf } from "./page.ts";

export interface ViewRequest extends FolderRequest {
  /** Any free one if left out. */
  readonly port?: number | string;
}

export interface Viewer {
  readonly url: string;
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";
const PORT = integer(0, { min: 0, max: 65_535 }, "port");

type Answer = readonly [status: number, type: string, body: string];

/** No part of an address is ever used as a path: a key is a name and some numbers. */
function answer(
  source: Source,
  root: string,
  { method, url = "", headers }: IncomingMessage,
): Answer {
  // Another site's name may be made to point here, so only our own names are answered.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? "")) {
    return [403, "text/plain", "This page is served to this machine only."];
  }
  if (method !== "GET" && method !== "HEAD") return [405, "text/plain", "This page is read-only."];
  const [path] = url.split("?");
  if (path === root) return [200, "text/html", pageOf(source, [["front"]], true)];
  const found = path.startsWith(root) ? source.get(path.slice(root.length)) : undefined;
  if (found !== undefined) return [200, "application/json", JSON.stringify(found)];
  return [404, "text/plain", "There is nothing here. Open the address that tiltyard view printed."];
}

/** Serves a run's page on loopback until it is closed. */
export async function view(request: ViewRequest): Promise<Viewer> {
  const port = parseOption("port", PORT, request.port);
  const { source } = await openFolder(request);
  // Other users of the machine can reach loopback, and a run holds seeds and logs.
  const root = `/${randomBytes(12).toString("base64url")}/`;
  const server = createServer((incoming, response) => {
    let reply: Answer;
    try {
      reply = answer(source, root, incoming);
    } catch (error) {
      reply = [500, "text/plain", (error as Error).message];
    }
    const [status, type, body] = reply;
    response.writeHead(status, {
      "Content-Type": `${type}; charset=utf-8`,
      "X-Content-Type-Options": "nosniff",
      "Cache-Control": "no-store",
    });
    response.end(body);
  });
  await once(server.listen(port, LOOPBACK), "listening").catch(({ code }) => {
    throw new InputError(`port ${port} cannot be used (${code}). Choose another, or leave it out.`);
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${root}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
