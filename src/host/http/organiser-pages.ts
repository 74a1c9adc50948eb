import { act } from "../organiser/actions.ts";
import { auditLog, overview } from "../organiser/overview.ts";
import { auditPage, entrantFilePage, organiserPage, tokensPage } from "../pages/organiser.ts";
import { entrantStatus } from "../reports.ts";
import { entrantAt } from "../store/entrants.ts";
import { finalFolder, lastFinished } from "../store/finals.ts";
import { type App, notFound, type Services, sendReplay } from "./context.ts";

import { formOf, SEE_OTHER, show } from "./forms.ts";

export function addOrganiserPages(
  app: App,
  { yard, scheduler, downloads, warnings }: Services,
): void {
  app.get("/organiser", (c) => {
    const condition = { warnings, progress: scheduler.finalProgress, latest: auditLog(yard, 1)[0] };
    return show(c, yard, organiserPage(yard, overview(yard), condition));
  });
  app.post("/organiser", async (c) => {
    const { practice, ...fields } = await formOf(c);
    const done = act(yard, { ...fields, ...(practice && { practice: true }) });
    scheduler.wake();
    return done.tokens ? show(c, yard, tokensPage(done)) : c.redirect("/organiser", SEE_OTHER);
  });
  app.get("/organiser/audit", (c) => show(c, yard, auditPage(auditLog(yard))));
  app.get("/organiser/entrants/:serial{[0-9]{1,9}}", (c) => {
    const entrant = entrantAt(yard, Number(c.req.param("serial")));
    if (!entrant) throw notFound();
    return show(c, yard, entrantFilePage(yard, entrant, entrantStatus(yard, entrant)));
  });
  app.get("/organiser/finals", async (c) => {
    const final = lastFinished(yard);
    if (!final) throw notFound();
    return sendReplay(c, await downloads.replay(finalFolder(yard, final.serial)));
  });
}
