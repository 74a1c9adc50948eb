import { html } from "hono/html";
import { plural } from "../../core/errors.ts";
import { formatNumber, scoreDigits } from "../../core/format.ts";
import type { Results, Standing } from "../api-types.ts";
import type { SharedEntry } from "../organiser/publication.ts";
import { PAPER_FILE } from "../store/staging.ts";
import type { Submission } from "../store/submissions.ts";
import type { Yard } from "../store/yard.ts";
import { facts, type Html, sentence, table } from "./layout.ts";

/** Where a published entry's files are, from the results page. */
export function sharedPaths({ receipt, file, paperSha256 }: Submission) {
  return {
    entry: `entries/${receipt}/${file}`,
    paper: paperSha256 ? `entries/${receipt}/${PAPER_FILE}` : undefined,
    replay: `entries/${receipt}/replay.html`,
  };
}

function links(submission: Submission | undefined): Html {
  const paths = submission ? Object.entries(sharedPaths(submission)) : [];
  return html`${paths.map(([name, path]) => path && html`<a href="${path}">${name}</a> `)}`;
}

export function board(
  { settings }: Yard,
  standings: readonly Standing[],
  shared: readonly SharedEntry[] = [],
): Html {
  const digits = scoreDigits(standings.map(({ score }) => score));
  const files = new Map(shared.map(({ entrant, submission }) => [entrant, submission]));
  const has = (key: "seconds" | "mark") => standings.some((one) => one[key] !== undefined);
  return table(standings, [
    { heading: "Rank", isNumber: true, cell: ({ rank }) => rank },
    { heading: "Entrant", cell: ({ entrant }) => html`<bdi>${entrant}</bdi>` },
    {
      heading: "Score",
      isNumber: true,
      cell: ({ score }) => html`<b>${score.toFixed(digits)}</b>`,
    },
    has("mark") && {
      heading: sentence(settings.mark),
      isNumber: true,
      cell: ({ mark }) => formatNumber(mark ?? null),
    },
    {
      heading: "95% interval",
      isMinor: true,
      isNumber: true,
      cell: ({ interval }) => interval?.map((end) => end.toFixed(digits)).join(" to "),
    },
    has("seconds") && {
      heading: "Seconds (not ranked)",
      isNumber: true,
      cell: ({ seconds }) => seconds?.toFixed(2),
    },
    standings.some(({ faults }) => faults > 0) && {
      heading: "Faults",
      isNumber: true,
      cell: ({ faults }) => faults || "",
    },
    files.size > 0 && { heading: "Published", cell: ({ entrant }) => links(files.get(entrant)) },
  ]);
}

export function boards(
  yard: Yard,
  { divisions }: Pick<Results, "divisions">,
  shared?: readonly SharedEntry[],
): Html {
  return html`${divisions.map(
    ({ name, practice, standings }, i) => html`<section>
<h2>${i === 0 ? "All entries" : `Division: ${name}`}</h2>
${practice && html`<p class="quiet">Too few entered for this to count under the contest's rules.</p>`}
${board(yard, standings, shared)}</section>`,
  )}`;
}

export function resultsBody(yard: Yard, results: Results, shared: readonly SharedEntry[]): Html {
  const { seed, seedHash, instances, dropped, tieRule } = results;
  return html`${boards(yard, results, shared)}
<section><h2>How they were judged</h2>
${facts({
  Played: `${plural(instances.length, yard.contest.instances?.noun ?? "trial")}, the same for everybody`,
  Dropped: dropped.join(", "),
  Ties: tieRule,
  Seed: html`<code id="seed">${seed}</code>`,
  "Its SHA-256": html`<code>${seedHash}</code>`,
  Data: html`<a href="results.csv">results.csv</a> <a href="results.json">results.json</a>`,
})}
<p class="quiet">The hash was published before anybody entered. To check it: <code>printf ${seed} | sha256sum</code></p>
</section>`;
}
