import { html } from "hono/html";
import { formatCount, formatNumber } from "../../core/format.ts";
import type { EntrantStatus } from "../api-types.ts";
import type { Action, Done } from "../organiser/actions.ts";
import type { AuditEntry, Overview } from "../organiser/overview.ts";
import { tokensCsv } from "../organiser/roster.ts";
import type { Entrant } from "../store/entrants.ts";
import type { Yard } from "../store/yard.ts";
import type { Meter } from "../work/meter.ts";
import { history } from "./entrant.ts";
import {
  banner,
  checkbox,
  facts,
  field,
  type Html,
  type Page,
  sentence,
  table,
  time,
} from "./layout.ts";
import { boards } from "./results.ts";

const FINALS: Readonly<Record<Overview["finals"], string>> = {
  none: "Not started",
  waiting: "Waiting for entry to close and for the last checks",
  judging: "Being judged",
  outdated: "Judged, but an entry or a setting has changed since",
  judged: "Judged, and not published",
  published: "Published",
};
const REFRESH_SECONDS = 3;
const REASON = field("Reason", "reason", html`required`);
const UNTIL = field(
  "New deadline, in the contest's zone",
  "until",
  html`type="datetime-local" required`,
);

function form(action: Action["action"], label: string, ...fields: Html[]): Html {
  return html`<form method="post" action="/organiser" enctype="multipart/form-data">
<input type="hidden" name="action" value="${action}">${fields}<button>${label}</button></form>`;
}

function tool(action: Action["action"], label: string, ...fields: Html[]): Html {
  return html`<details><summary>${label}</summary>${form(action, label, ...fields)}</details>`;
}

function nextStep({ isClosed, finals }: Overview): Html | false {
  const sure = (words: string) =>
    html`<label class="check"><input type="checkbox" required> ${words}</label>`;
  if (!isClosed) return form("close", "Close entry now", sure("End every deadline and extension."));
  if (finals === "none" || finals === "outdated") return form("finals", "Judge the finals");
  if (finals === "published") return form("publish", "Publish again, with the marks as they stand");
  return (
    finals === "judged" &&
    form("publish", "Publish the results", sure("Reveal the seed, for good."))
  );
}

function tools({ contest }: Yard, { results }: Overview): Html {
  const instance = field(
    "Instance",
    "instance",
    html`required placeholder="${contest.instances?.noun}0001"`,
  );
  return html`<section><h2>Tools</h2>
${tool("extend", "Set the deadline", UNTIL)}
${tool("roster", "Add a roster", field("A CSV file with name, and any of id and email", "csv", html`type="file" required`))}
${contest.instances && tool("drop", "Drop an instance", instance, REASON)}
${Boolean(results?.dropped.length) && tool("restore", "Restore an instance", instance)}
${tool("reject", "Reject a submission", field("Receipt", "receipt", html`required`), REASON)}
${tool("rejudge", "Re-judge", checkbox("Practice, and not the finals", "practice"))}
<p><a href="/api/organiser/gradebook.csv">Gradebook</a> · <a href="/organiser/audit">Audit log</a></p></section>`;
}

function entrantsTable({ settings }: Yard, { entrants }: Overview): Html {
  return table(entrants, [
    {
      heading: "Name",
      cell: ({ serial, name, disqualified, extension }) =>
        html`<a href="/organiser/entrants/${serial}">${name}</a>
${disqualified !== null && html`<span class="tag bad">disqualified</span>`}${extension && html`<span class="tag wait">extension</span>`}`,
    },
    entrants.some(({ id }) => id) && { heading: "Id", cell: ({ id }) => id },
    { heading: "Submissions", isNumber: true, cell: ({ submissions }) => submissions },
    {
      heading: "Practice",
      isNumber: true,
      cell: ({ counting }) => formatNumber(counting?.practice ?? null),
    },
    settings.mark !== "" && {
      heading: "Mark",
      isNumber: true,
      cell: ({ mark }) => formatNumber(mark),
    },
    {
      heading: "Counts",
      cell: ({ counting }) =>
        counting &&
        html`<a href="/submissions/${counting.receipt}">${time(counting.receivedAt)}</a>`,
    },
  ]);
}

export interface Condition {
  readonly warnings: readonly string[];
  readonly latest: AuditEntry;
  readonly progress?: Meter["progress"];
}

export function organiserPage(
  yard: Yard,
  view: Overview,
  { warnings, progress, latest }: Condition,
): Page {
  const { deadline, entrants, delayed, finals, results } = view;
  const body = html`${warnings.map((warning) => banner("wait", warning))}
${view.fault && banner("bad", `The finals are held up: ${view.fault}`)}
<div class="columns"><div><section><h2>State</h2>${facts({
    Entry: view.isClosed ? "Closed" : "Open",
    Deadline: deadline && time(deadline),
    Entrants: `${formatCount(entrants.length)}, of whom ${formatCount(entrants.filter((one) => one.counting).length)} with a valid entry`,
    "In the queue": formatCount(view.waiting),
    Finals: html`<span id="finals">${FINALS[finals]}</span> ${progress && html`<progress value="${progress.done}" max="${progress.total || 1}"></progress>`}`,
    Latest: latest.detail,
    Dropped: results?.dropped.join(", "),
  })}${nextStep(view)}
${results && html`<p><a href="/organiser/finals">Every replay and log of the finals</a></p>`}</section></div>
<div>${tools(yard, view)}</div></div>
${
  delayed.length > 0 &&
  html`<section><h2>Delayed by the host, and tried again</h2>${table(delayed, [
    {
      heading: "Receipt",
      cell: ({ receipt }) => html`<a href="/submissions/${receipt}">${receipt}</a>`,
    },
    { heading: "Entrant", cell: ({ entrant }) => entrant },
    { heading: "Cause", cell: ({ fault }) => fault },
  ])}</section>`
}
${results && boards(yard, results)}
<section><h2>Entrants</h2>${entrants.length > 0 ? entrantsTable(yard, view) : html`<p class="quiet">None yet.</p>`}</section>`;
  // Not while it is held up, when the organiser has forms to fill in.
  const isBusy =
    progress !== undefined || (finals === "waiting" && delayed.length === 0 && view.isClosed);
  return { title: "Organiser", body, refresh: isBusy ? REFRESH_SECONDS : undefined };
}

export function entrantFilePage({ settings }: Yard, entrant: Entrant, status: EntrantStatus): Page {
  const who = html`<input type="hidden" name="entrant" value="${entrant.name}">`;
  const mark = field(
    `${sentence(settings.mark)}, from 0 to 100`,
    "mark",
    html`inputmode="decimal" value="${entrant.mark}" required`,
  );
  const body = html`<div class="columns"><div><section>${facts({
    Id: entrant.id,
    Email: entrant.email,
    Deadline: status.deadline && time(status.deadline),
    Disqualified: entrant.disqualified,
    Publication: status.shares ? "Opted in" : "Not opted in",
  })}</section>${history(status)}</div><div><section><h2>Tools</h2>
${settings.mark && form("mark", "Save the mark", who, mark)}
${tool("extend", "Extend their deadline", who, UNTIL)}
${entrant.disqualified === null ? tool("disqualify", "Disqualify", who, REASON) : tool("reinstate", "Reinstate", who)}
${tool("token", "Replace their token", who)}</section></div></div>`;
  return { title: entrant.name, body };
}

export function tokensPage({ message, tokens = [] }: Done): Page {
  const csv = tokensCsv(tokens);
  const body = html`${banner("good", message)}<section>
<p>Give each their own. <b>Keep them now: they are not shown again.</b></p><pre id="tokens">${csv}</pre>
<a class="button" download="tokens.csv" href="data:text/csv;base64,${Buffer.from(`\uFEFF${csv}`).toString("base64")}">Save as CSV</a></section>`;
  return { title: "Tokens", body };
}

export function auditPage(entries: readonly AuditEntry[]): Page {
  const rows = table(entries.toReversed(), [
    { heading: "When", cell: ({ at }) => time(at) },
    { heading: "Action", cell: ({ action }) => action },
    { heading: "Detail", cell: ({ detail }) => detail },
  ]);
  return { title: "Audit log", body: html`<section>${rows}</section>` };
}
