import { z } from "zod";
import { parseJson } from "../../files/json.ts";
import { act } from "../organiser/actions.ts";
import { auditLog, gradebook, overview } from "../organiser/overview.ts";
import { publishedResults } from "../organiser/publication.ts";
import { Refusal } from "../refusal.ts";
import { contestInfo, entrantStatus, receiptOf } from "../reports.ts";
import { changeEntrant, entrantAt, register } from "../store/entrants.ts";
import { practiceLogs, practiceOf } from "../store/practice.ts";
import { PAPER_FILE } from "../store/staging.ts";
import { submissionPath } from "../store/submissions.ts";
import type { Shared } from "./app.ts";
import {
  type App,
  entrantOf,
  notFound,
  ownSubmission,
  type Services,
  sendFile,
  sendReplay,
} from "./context.ts";

const person = z.strictObject({ name: z.string(), email: z.string().optional() });
const wishes = z.strictObject({ share: z.boolean() });

export function addApi(app: App, { yard, scheduler, downloads }: Services, shared: Shared): void {
  app.get("/api/contest", (c) => c.json(contestInfo(yard)));
  app.get("/api/results", (c) => c.json(publishedResults(yard)));
  app.get("/api/practice", (c) => c.json(shared.practice(c).standings));
  app.post("/api/entrants", async (c) =>
    c.json(register(yard, parseJson(await c.req.text(), person)), 201),
  );

  app.get("/api/me", (c) => c.json(entrantStatus(yard, entrantOf(c))));
  app.post("/api/me", async (c) => {
    const entrant = entrantOf(c);
    changeEntrant(yard, entrant, "shares", Number(parseJson(await c.req.text(), wishes).share));
    return c.json(entrantStatus(yard, entrantAt(yard, entrant.serial)));
  });

  app.post("/api/submissions", async (c) => c.json(receiptOf(yard, await shared.upload(c)), 201));
  const one = "/api/submissions/:receipt";
  app.get(one, (c) => c.json(receiptOf(yard, ownSubmission(c, yard))));
  app.get(`${one}/logs`, async (c) => c.json(await practiceLogs(yard, ownSubmission(c, yard))));
  app.get(`${one}/entry`, (c) => sendFile(c, submissionPath(yard, ownSubmission(c, yard))));
  app.get(`${one}/paper`, (c) => {
    const submission = ownSubmission(c, yard);
    if (!submission.paperSha256) throw notFound();
    return sendFile(c, submissionPath(yard, submission, PAPER_FILE));
  });
  app.get(`${one}/replay`, async (c) => {
    const practice = practiceOf(ownSubmission(c, yard));
    if (!practice) throw new Refusal(404, "its practice has not been played.");
    return sendReplay(c, await downloads.replay(yard.path(practice.folder)));
  });

  app.get("/api/organiser", (c) =>
    c.json({ ...overview(yard), progress: scheduler.finalProgress }),
  );
  app.get("/api/organiser/audit", (c) => c.json(auditLog(yard)));
  app.get("/api/organiser/gradebook.csv", (c) =>
    c.body(gradebook(yard), 200, { "Content-Type": "text/csv; charset=utf-8" }),
  );
  app.post("/api/organiser", async (c) => {
    const done = act(yard, parseJson(await c.req.text(), z.unknown()));
    scheduler.wake();
    return c.json(done);
  });
}
