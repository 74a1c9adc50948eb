import { html } from "hono/html";
import { entrantPage, receiptPage } from "../pages/entrant.ts";
import { frontPage, tokenPage } from "../pages/front.ts";
import { manualFile, rulesPage } from "../pages/manual.ts";
import { Refusal } from "../refusal.ts";
import { entrantStatus, receiptOf } from "../reports.ts";
import { changeEntrant, entrantAt, register } from "../store/entrants.ts";
import { practiceLogs } from "../store/practice.ts";
import type { Shared } from "./app.ts";
import {
  type App,
  entrantOf,
  notFound,
  ownSubmission,
  type Services,
  sendFile,
} from "./context.ts";
import { formOf, SEE_OTHER, show } from "./forms.ts";
import { endSession, originOf, startSession, visitorWith } from "./guards.ts";
import { addOrganiserPages } from "./organiser-pages.ts";
import { addResultsPages, isPublishedFinalist } from "./results-pages.ts";

function addPublicPages(app: App, { yard, downloads }: Services): void {
  const rules = rulesPage(yard.contest);
  app.get("/", (c) => show(c, yard, frontPage(yard, c.var.visitor ?? "guest", downloads.offered)));
  app.get("/rules", (c) => show(c, yard, rules));
  app.get("/docs/*", (c) => {
    const found = manualFile(c.req.path.slice(1));
    if (!found) throw notFound();
    return typeof found === "string" ? c.text(found) : show(c, yard, found);
  });
  app.get("/downloads/:name", async (c) => {
    const offer = downloads.offered.find(({ name }) => name === c.req.param("name"));
    if (!offer) throw notFound();
    return sendFile(c, await downloads.made(offer.name, offer.write));
  });
  app.post("/register", async (c) => {
    const { name = "", email } = await formOf(c);
    const entrant = register(yard, { name, email });
    startSession(c, yard, entrant.token);
    c.set("visitor", visitorWith(yard, entrant.token));
    return show(c, yard, tokenPage(entrant.name, entrant.token));
  });
  app.post("/sign-in", async (c) => {
    const token = (await formOf(c)).token?.trim() ?? "";
    const visitor = visitorWith(yard, token);
    if (visitor === "guest") throw new Refusal(401, "that is not a token of this contest.");
    startSession(c, yard, token);
    return c.redirect(visitor === "organiser" ? "/organiser" : "/me", SEE_OTHER);
  });
  app.post("/sign-out", (c) => {
    endSession(c, yard);
    return c.redirect("/", SEE_OTHER);
  });
}

function addEntrantPages(app: App, { yard }: Services, shared: Shared): void {
  app.get("/me", (c) => {
    const entrant = entrantOf(c);
    const isFinalist = isPublishedFinalist(yard, entrant);
    return show(
      c,
      yard,
      entrantPage(yard, entrantStatus(yard, entrant), originOf(c, yard), isFinalist),
    );
  });
  app.post("/me", async (c) => {
    changeEntrant(yard, entrantOf(c), "shares", Number((await formOf(c)).share === "true"));
    return c.redirect("/me", SEE_OTHER);
  });
  app.post("/submit", async (c) =>
    c.redirect(`/submissions/${(await shared.upload(c)).receipt}`, SEE_OTHER),
  );
  app.get("/submissions/:receipt", async (c) => {
    const submission = ownSubmission(c, yard);
    const { name } = entrantAt(yard, submission.entrant);
    const logs = await practiceLogs(yard, submission);
    return show(c, yard, receiptPage(yard, name, receiptOf(yard, submission), logs));
  });
  app.get("/practice", (c) => {
    const body = html`<p class="lead">Scores in practice, which count for nothing in the finals.</p>
<section>${shared.practice(c).table}</section>`;
    return show(c, yard, { title: "Practice", body });
  });
}

export function addPortal(app: App, services: Services, shared: Shared): void {
  addPublicPages(app, services);
  addResultsPages(app, services);
  addEntrantPages(app, services, shared);
  addOrganiserPages(app, services);
}
