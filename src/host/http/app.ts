import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { InputError } from "../../core/errors.ts";
import type { Standing } from "../api-types.ts";
import { errorPage } from "../pages/front.ts";
import { type Html, page } from "../pages/layout.ts";
import { board } from "../pages/results.ts";
import { MEBIBYTE } from "../parcel.ts";
import { Refusal } from "../refusal.ts";
import { practiceBoard } from "../reports.ts";
import type { Submission } from "../store/submissions.ts";
import { addApi } from "./api.ts";
import { type App, type Env, notFound, type Services, signedIn, type Visit } from "./context.ts";
import { guard } from "./guards.ts";
import { addPortal } from "./portal.ts";
import { recent } from "./recent.ts";
import { uploader } from "./upload.ts";

/** What the pages and the API do alike, with one allowance and one cache between them. */
export interface Shared {
  upload(c: Visit): Promise<Submission>;
  practice(c: Visit): { standings: Standing[]; table: Html };
}

/** These stream their bodies to disk, within limits of their own. */
const UPLOAD_PATHS = ["/submit", "/api/submissions"];
/** The organiser's is for a roster. */
const MOST_BODY_BYTES = { organiser: 4 * MEBIBYTE, others: 16_384 };
const OUR_FAULT =
  "the host failed, which is not your fault. Try again: the same submission twice counts once.";

function limitBodies(): MiddlewareHandler<Env> {
  const [organiser, others] = Object.values(MOST_BODY_BYTES).map((maxSize) =>
    bodyLimit({
      maxSize,
      onError() {
        throw new Refusal(413, `this request is larger than the limit of ${maxSize / 1024} KiB.`);
      },
    }),
  );
  return (c, next) => {
    if (UPLOAD_PATHS.includes(c.req.path)) return next();
    return (c.var.visitor === "organiser" ? organiser : others)(c, next);
  };
}

const organiserOnly: MiddlewareHandler<Env> = (c, next) => {
  if (signedIn(c) !== "organiser") throw new Refusal(403, "this is for the organiser.");
  return next();
};

/** `isPrivate` says that the server listens on loopback alone. */
export function createApp(services: Services, isPrivate: boolean): App {
  const { yard, notify } = services;
  const practice = recent(() => {
    const standings = practiceBoard(yard);
    return { standings, table: board(yard, standings) };
  });
  const shared: Shared = {
    upload: uploader(services),
    practice(c) {
      if (signedIn(c) === "organiser" || yard.settings["practice-board"]) return practice();
      throw notFound();
    },
  };

  function explain(error: Error, c: Visit) {
    const isTheirs = error instanceof InputError;
    if (!isTheirs) notify(`${c.req.method} ${c.req.path} failed: ${error.message}`);
    const status = error instanceof Refusal ? error.status : isTheirs ? 400 : 500;
    const message = isTheirs ? error.message : OUR_FAULT;
    if (c.req.path.startsWith("/api/")) return c.json({ error: message }, status);
    return c.html(page(yard, errorPage(status, message), c.var.visitor ?? "guest"), status);
  }

  const app = new Hono<Env>();
  app.use(guard(yard, isPrivate));
  app.use("/organiser/*", organiserOnly);
  app.use("/api/organiser/*", organiserOnly);
  app.post("*", limitBodies());
  addApi(app, services, shared);
  addPortal(app, services, shared);
  return app.notFound((c) => explain(notFound(), c)).onError(explain);
}
