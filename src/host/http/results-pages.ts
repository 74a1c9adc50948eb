import { publishedResults, resultsCsv, sharedEntries } from "../organiser/publication.ts";
import { resultsBody, sharedPaths } from "../pages/results.ts";
import type { Entrant } from "../store/entrants.ts";
import { finalFolder } from "../store/finals.ts";
import { PAPER_FILE } from "../store/staging.ts";
import { submissionPath } from "../store/submissions.ts";
import type { Yard } from "../store/yard.ts";
import {
  type App,
  entrantOf,
  notFound,
  type Services,
  sendFile,
  sendReplay,
  type Visit,
} from "./context.ts";
import { show } from "./forms.ts";
import { recent } from "./recent.ts";

/** Everything that comes from the finals goes through `publishedResults`, which refuses until then. */
export function addResultsPages(app: App, { yard, downloads }: Services): void {
  const published = recent(() => {
    const results = publishedResults(yard);
    return resultsBody(yard, results, sharedEntries(yard, results));
  });
  const replayOf = async (c: Visit, entrant: string) => {
    const run = finalFolder(yard, yard.fact("published") as number);
    return sendReplay(c, await downloads.replay(run, entrant));
  };
  app.get("/results", (c) => c.redirect("/results/"));
  app.get("/results/", (c) => show(c, yard, { title: "Results", body: published() }));
  app.get("/results/results.json", (c) => c.json(publishedResults(yard)));
  app.get("/results/results.csv", (c) =>
    c.body(resultsCsv(publishedResults(yard)), 200, { "Content-Type": "text/csv; charset=utf-8" }),
  );
  app.get("/results/entries/*", (c) => {
    const wanted = c.req.path.slice("/results/".length);
    for (const { entrant, submission } of sharedEntries(yard, publishedResults(yard))) {
      const { entry, paper, replay } = sharedPaths(submission);
      if (wanted === replay) return replayOf(c, entrant);
      if (wanted === entry) return sendFile(c, submissionPath(yard, submission));
      if (wanted === paper) return sendFile(c, submissionPath(yard, submission, PAPER_FILE));
    }
    throw notFound();
  });
  app.get("/me/finals", (c) => {
    const entrant = entrantOf(c);
    if (!isPublishedFinalist(yard, entrant)) throw notFound();
    return replayOf(c, entrant.name);
  });
}

export function isPublishedFinalist(yard: Yard, { name }: Entrant): boolean {
  const standings = yard.fact("results")?.divisions[0].standings ?? [];
  return standings.some(({ entrant }) => entrant === name);
}
