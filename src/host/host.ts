import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import type { Notify } from "../core/contest.ts";
import { InputError } from "../core/errors.ts";
import { integer, parseOption } from "../core/options.ts";
import { doctor } from "../entries/programs/isolation.ts";
import { loadContest } from "../judge/contests.ts";
import { Downloads } from "./downloads.ts";
import { forOrganiser } from "./faults.ts";
import { createApp } from "./http/app.ts";
import { isLoopback } from "./http/guards.ts";
import { Turnstile } from "./http/turnstile.ts";
import { type Organiser, organiserOf } from "./organiser/organiser.ts";
import { Scheduler } from "./scheduler.ts";
import { acceptedSorts } from "./settings.ts";
import { SETTINGS_FILE, writeSettings } from "./settings-file.ts";
import { holdLock } from "./store/database.ts";
import { renewToken } from "./store/entrants.ts";
import { INCOMING } from "./store/staging.ts";
import { Yard } from "./store/yard.ts";
import type { Workforce } from "./work/judging.ts";

export interface HostRequest extends Workforce {
  /** Holds contest.yaml, which is written if it is not there, and all the contest's data. */
  readonly folder: string;
  /** The contest of a new folder: an id, or a module's path. */
  readonly contest?: string;
  /** 8080 if left out, and any free one if 0. */
  readonly port?: number | string;
  /** The address to listen on; 127.0.0.1 if left out. */
  readonly listen?: string;
  readonly onNote?: Notify;
}

export interface Hosting extends Organiser {
  readonly url: string;
  /** Only on the first start: after that, nothing but its hash is known. */
  readonly organiserToken?: string;
  close(): Promise<void>;
}

const PORT = integer(8080, { min: 0, max: 65_535 }, "port");
/** An image may take long to arrive, but a connection that falls silent is dropped soon. */
const TIMEOUTS = { requestTimeout: 3_600_000, headersTimeout: 30_000, keepAliveTimeout: 65_000 };
const SILENCE_MILLISECONDS = 120_000;
/** Everybody connects in the deadline's last second. */
const BACKLOG = 4096;
const LAST_ANSWERS_MILLISECONDS = 2000;

async function openYard({ folder, contest }: HostRequest, notify: Notify): Promise<Yard> {
  const file = join(folder, SETTINGS_FILE);
  if (!existsSync(file)) {
    await writeSettings(file, contest);
    notify(`Wrote ${file}. Edit it to set the contest, deadline and terms, and start again.`);
  }
  const yard = await Yard.open(folder);
  if (contest === undefined || (await loadContest(contest)).id === yard.contest.id) return yard;
  yard.db.close();
  throw new InputError(`this is a ${yard.contest.id} contest. Choose another folder.`, { file });
}

/** What entrants may send that this machine cannot confine, or not fully. */
async function isolationWarnings({ settings }: Yard): Promise<string[]> {
  const sorts = acceptedSorts(settings);
  const waits = "Such entries are kept, free of charge, and wait unjudged until this is mended";
  const needs: Record<string, string | false> = {
    sandbox: sorts.includes("program") && `Programs cannot be sandboxed here. ${waits}`,
    "control groups": sorts.includes("program") && "Programs are confined without control groups",
    containers: sorts.includes("container") && `Containers cannot run here. ${waits}`,
  };
  if (!Object.values(needs).some(Boolean)) return [];
  return (await doctor())
    .filter(({ name, active }) => !active && needs[name])
    .map(({ name, detail }) => `${needs[name]}: ${forOrganiser(detail)}`);
}

async function shut(server: Server): Promise<void> {
  const closed = once(server.close(), "close");
  const timer = setTimeout(() => server.closeAllConnections(), LAST_ANSWERS_MILLISECONDS);
  await closed;
  clearTimeout(timer);
}

/** Serves a contest's portal and API, and judges what comes in, until it is closed. */
export async function host(request: HostRequest): Promise<Hosting> {
  const { listen = "127.0.0.1", workers, queue, onNote: notify = () => {} } = request;
  const port = parseOption("port", PORT, request.port);
  const yard = await openYard(request, notify);
  const undo: (() => unknown)[] = [() => yard.db.close()];
  const close = async () => {
    while (undo.length > 0) await undo.pop()?.();
  };
  try {
    undo.push(holdLock(yard.path("host.lock")));
    rmSync(yard.path(INCOMING), { recursive: true, force: true });
    const downloads = new Downloads(yard);
    const scheduler = new Scheduler(yard, { workers, queue }, notify);
    undo.push(() => Promise.all([downloads.close(), scheduler.stop()]));
    await scheduler.start();
    const warnings = queue ? [] : await isolationWarnings(yard);
    if (!isLoopback(listen) && !yard.settings.url) {
      warnings.push("Tokens and entries cross the network unencrypted. Put a TLS proxy in front.");
    }
    for (const warning of warnings) notify(`Warning: ${warning}`);

    const turnstile = new Turnstile();
    const services = { yard, scheduler, downloads, turnstile, warnings, notify };
    const app = createApp(services, isLoopback(listen));
    const server = createServer(
      TIMEOUTS,
      getRequestListener(app.fetch, { overrideGlobalObjects: false }),
    );
    server.on("connection", () => turnstile.noteConnection());
    server.timeout = SILENCE_MILLISECONDS;
    await once(server.listen(port, listen, BACKLOG), "listening").catch(({ code }) => {
      throw new InputError(`${listen}:${port} cannot be used (${code}). Choose another --port.`);
    });
    undo.push(() => shut(server));
    return {
      ...organiserOf(yard),
      url: `http://${isIPv6(listen) ? `[${listen}]` : listen}:${(server.address() as AddressInfo).port}`,
      // Last, so that a start which fails does not use up the one showing of it.
      organiserToken: yard.fact("organiserHash") ? undefined : renewToken(yard),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
