import { openAsBlob } from "node:fs";
import { basename } from "node:path";
import type { HttpBindings } from "@hono/node-server";
import type { Context, Hono } from "hono";
import type { Notify } from "../../core/contest.ts";
import type { Downloads } from "../downloads.ts";
import type { Visitor } from "../pages/layout.ts";
import { Refusal } from "../refusal.ts";
import type { Scheduler } from "../scheduler.ts";
import type { Entrant } from "../store/entrants.ts";
import { findSubmission, type Submission } from "../store/submissions.ts";
import type { Yard } from "../store/yard.ts";
import type { Turnstile } from "./turnstile.ts";

export type Env = { Bindings: HttpBindings; Variables: { visitor?: Visitor } };
export type App = Hono<Env>;
export type Visit = Context<Env>;

/** What the routes work with. */
export interface Services {
  readonly yard: Yard;
  readonly scheduler: Scheduler;
  readonly downloads: Downloads;
  readonly turnstile: Turnstile;
  /** What this machine cannot judge. */
  readonly warnings: readonly string[];
  readonly notify: Notify;
}

export function signedIn(c: Visit): Entrant | "organiser" {
  const visitor = c.var.visitor ?? "guest";
  if (visitor !== "guest") return visitor;
  throw new Refusal(
    401,
    "this needs a valid token. If yours is lost, the organiser can replace it.",
  );
}

export function entrantOf(c: Visit): Entrant {
  const visitor = signedIn(c);
  if (visitor !== "organiser") return visitor;
  throw new Refusal(403, "this is for entrants, and that is the organiser's token.");
}

export function notFound(): Refusal {
  return new Refusal(404, "there is nothing here.");
}

/** Another entrant's is answered like one that does not exist. */
export function ownSubmission(c: Visit, yard: Yard): Submission {
  const visitor = signedIn(c);
  const submission = findSubmission(yard, c.req.param("receipt") ?? "");
  const mayRead = visitor === "organiser" || visitor.serial === submission?.entrant;
  if (submission && mayRead) return submission;
  throw notFound();
}

async function stream(c: Visit, path: string, headers: Record<string, string>): Promise<Response> {
  const blob = await openAsBlob(path);
  return c.body(blob.stream(), 200, { ...headers, "Content-Length": String(blob.size) });
}

/** Always saved and never shown, so that no upload can act as a page of ours. */
export function sendFile(c: Visit, path: string): Promise<Response> {
  return stream(c, path, {
    "Content-Type": "application/octet-stream",
    "Content-Disposition": `attachment; filename="${basename(path)}"`,
  });
}

/** The viewer's page carries a policy of its own, which lets its one script run. */
export function sendReplay(c: Visit, path: string): Promise<Response> {
  c.env.outgoing.setHeader("Content-Security-Policy", "frame-ancestors 'none'");
  return stream(c, path, { "Content-Type": "text/html; charset=utf-8" });
}
