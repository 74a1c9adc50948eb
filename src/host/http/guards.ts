// What every request passes before it reaches a route.
import type { MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import type { Visitor } from "../pages/layout.ts";
import { Refusal } from "../refusal.ts";
import { entrantWithToken } from "../store/entrants.ts";
import { sha256 } from "../store/tokens.ts";
import type { Yard } from "../store/yard.ts";
import type { Env, Visit } from "./context.ts";

const HEADERS = Object.entries({
  "Content-Security-Policy":
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cache-Control": "no-store",
});
const LOOPBACK = /^(localhost|(::ffff:)?127(\.\d+){3}|::1|\[::1\])$/;
/** A whole class may sit behind one address. */
const GUESTS_AT_AN_ADDRESS = 10;
const SESSION_SECONDS = 30 * 24 * 3600;

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** Allows each key so many uses in a period, and refuses the rest until it is over. */
export class Allowance {
  private readonly limiter: RateLimiterMemory;
  private readonly what: string;

  constructor(points: number, seconds: number, what: string) {
    this.limiter = new RateLimiterMemory({ points, duration: seconds });
    this.what = what;
  }

  async spend(c: Visit, key: string | number): Promise<void> {
    await this.limiter.consume(key).catch(({ msBeforeNext }: RateLimiterRes) => {
      const seconds = Math.ceil(msBeforeNext / 1000);
      c.header("Retry-After", String(seconds));
      throw new Refusal(429, `there have been too many ${this.what}. Try again in ${seconds} s.`);
    });
  }

  async refund(key: string | number): Promise<void> {
    await this.limiter.reward(key);
  }
}

/** The address at which visitors see the portal. */
export function originOf(c: Visit, { settings }: Yard): string {
  return new URL(settings.url || c.req.url).origin;
}

/** Browsers share cookies between ports, so each contest names its own. */
function cookieName(yard: Yard): string {
  return `tiltyard-${yard.seedHash.slice(0, 8)}`;
}

export function startSession(c: Visit, yard: Yard, token: string): void {
  const secure = originOf(c, yard).startsWith("https:");
  const options = { httpOnly: true, sameSite: "Lax", secure, maxAge: SESSION_SECONDS } as const;
  setCookie(c, cookieName(yard), token, options);
}

export function endSession(c: Visit, yard: Yard): void {
  deleteCookie(c, cookieName(yard));
}

export function visitorWith(yard: Yard, token: string | undefined): Visitor {
  if (!token) return "guest";
  const entrant = entrantWithToken(yard, token);
  return entrant ?? (sha256(token) === yard.fact("organiserHash") ? "organiser" : "guest");
}

/** Only a proxy on this machine is believed, and only about the hop that it saw itself. */
function addressOf(c: Visit, { settings }: Yard): string {
  const peer = c.env.incoming.socket.remoteAddress ?? "";
  const forwarded = c.req.header("X-Forwarded-For")?.split(",").pop();
  return (settings.url && isLoopback(peer) && forwarded?.trim()) || peer;
}

function checkOrigin(c: Visit, yard: Yard, isPrivate: boolean): void {
  const { hostname, origin: own } = new URL(c.req.url);
  const known = originOf(c, yard);
  // Another site's name may be made to point at loopback, so there only our own are answered.
  if (
    isPrivate &&
    !isLoopback(hostname) &&
    !(yard.settings.url && new URL(known).hostname === hostname)
  ) {
    throw new Refusal(403, "the portal is not served under this name. Set `url` in contest.yaml.");
  }
  if (c.req.method === "GET" || c.req.method === "HEAD") return;
  const origin = c.req.header("Origin");
  if (origin !== undefined && origin !== own && origin !== known) {
    throw new Refusal(
      403,
      "this was sent from another site. Behind a proxy, set `url` in contest.yaml.",
    );
  }
}

/** `isPrivate` says that the server listens on loopback alone. */
export function guard(yard: Yard, isPrivate: boolean): MiddlewareHandler<Env> {
  const rate = yard.settings["requests-per-minute"];
  const byToken = new Allowance(rate, 60, "requests");
  const byAddress = new Allowance(GUESTS_AT_AN_ADDRESS * rate, 60, "requests");
  return async (c, next) => {
    for (const [name, value] of HEADERS) c.env.outgoing.setHeader(name, value);
    checkOrigin(c, yard, isPrivate);
    const bearer = c.req.header("Authorization")?.match(/^Bearer +(\S+)/i)?.[1];
    const visitor = visitorWith(yard, bearer ?? getCookie(c, cookieName(yard)));
    c.set("visitor", visitor);
    if (visitor === "guest") await byAddress.spend(c, addressOf(c, yard));
    else await byToken.spend(c, visitor === "organiser" ? visitor : visitor.serial);
    await next();
  };
}
