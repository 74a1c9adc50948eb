import { copyFileSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.ts";
import { listFolder } from "../../files/read.ts";
import { onUserPath } from "../../files/system-errors.ts";
import { toJson, writeAtomically } from "../../files/write.ts";
import { exportPage } from "../../view/page.ts";
import { page } from "../pages/layout.ts";
import { resultsBody, sharedPaths } from "../pages/results.ts";
import { finalFolder } from "../store/finals.ts";
import { PAPER_FILE } from "../store/staging.ts";
import { submissionPath } from "../store/submissions.ts";
import type { Yard } from "../store/yard.ts";
import { publishedResults, resultsCsv, sharedEntries } from "./publication.ts";

async function fill(yard: Yard, site: string): Promise<void> {
  const results = publishedResults(yard);
  const shared = sharedEntries(yard, results);
  const write = (path: string, text: string) =>
    writeAtomically(join(site, path), text, { fsync: false });
  write(
    "index.html",
    String(page(yard, { title: "Results", body: resultsBody(yard, results, shared) })),
  );
  write("results.json", toJson(results));
  write("results.csv", resultsCsv(results));
  const run = finalFolder(yard, yard.fact("published") as number);
  for (const { entrant, submission } of shared) {
    const { entry, paper, replay } = sharedPaths(submission);
    write(replay, await exportPage({ run, contest: yard.address, entries: [entrant] }));
    copyFileSync(submissionPath(yard, submission), join(site, entry));
    if (paper) copyFileSync(submissionPath(yard, submission, PAPER_FILE), join(site, paper));
  }
}

/** Writes the published results as plain files. Never over others, which may hold a withdrawn entry. */
export async function exportSite(yard: Yard, out: string): Promise<void> {
  if (existsSync(out) && listFolder(out).length > 0) {
    throw new InputError("this folder is not empty. Choose another.", { file: out });
  }
  const parent = dirname(resolve(out));
  onUserPath(out, () => mkdirSync(parent, { recursive: true }));
  const draft = onUserPath(out, () => mkdtempSync(join(parent, ".site-")));
  try {
    await fill(yard, join(draft, "site"));
    onUserPath(out, () => renameSync(join(draft, "site"), out));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
