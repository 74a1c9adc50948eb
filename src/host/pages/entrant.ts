import { html } from "hono/html";
import { plural } from "../../core/errors.ts";
import { formatNumber } from "../../core/format.ts";
import type { EntrantStatus, Logs, Practice, Receipt } from "../api-types.ts";
import { contestInfo } from "../reports.ts";
import type { Yard } from "../store/yard.ts";
import { whatToSend } from "./front.ts";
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

const REFRESH_SECONDS = { prompt: 2, delayed: 15 };

function submitForm(yard: Yard, origin: string): Html {
  const info = contestInfo(yard);
  const { kinds, paper, consent } = info;
  const mayType = yard.contest.entryFormat?.literal !== undefined;
  const flags = [
    kinds.length > 0 ? ` --kind ${kinds[0]}` : "",
    paper && " --paper PAPER.pdf",
    consent && " --consent",
  ];
  return html`<section><h2>Submit</h2><form method="post" action="/submit" enctype="multipart/form-data">
${field(whatToSend(info), "entry", html`type="file" ${!mayType && "required"}`)}
${mayType && field("Or type it", "text", html`class="code" autocomplete="off" spellcheck="false"`)}
${kinds.length > 0 && html`<fieldset><legend>Kind</legend>${kinds.map((kind) => html`<label class="check"><input type="radio" name="kind" value="${kind}" required> ${kind}</label>`)}</fieldset>`}
${paper && field(`A PDF that describes ${paper}`, "paper", html`type="file" accept=".pdf" required`)}
${consent && checkbox(consent, "consent", html`required`)}
<button>Submit</button></form>
<p class="quiet">Or, with your token in <code>TILTYARD_TOKEN</code>:</p>
<pre>tiltyard submit ${origin} ENTRY${flags}</pre></section>`;
}

function stateOf({ state, receipt, delayed }: Receipt, counting?: string | null): Html {
  if (receipt === counting) return html`<span class="tag good">counts</span>`;
  if (state === "rejected") return html`<span class="tag bad">rejected</span>`;
  if (state === "accepted") return html`<span class="tag">replaced</span>`;
  return html`<span class="tag wait">${delayed ? "delayed" : "being checked"}</span>`;
}

export function history({ submissions, counting }: EntrantStatus): Html {
  return html`<section><h2>Submissions</h2>${
    submissions.length === 0
      ? html`<p class="quiet">None yet.</p>`
      : table(submissions, [
          {
            heading: "File",
            cell: ({ receipt, file }) => html`<a href="/submissions/${receipt}">${file}</a>`,
          },
          { heading: "State", cell: (one) => stateOf(one, counting) },
          {
            heading: "Practice",
            isNumber: true,
            cell: ({ practice }) => formatNumber(practice?.score ?? null),
          },
          { heading: "Received", cell: ({ receivedAt }) => time(receivedAt) },
        ])
  }</section>`;
}

export function entrantPage(
  yard: Yard,
  status: EntrantStatus,
  origin: string,
  isFinalist: boolean,
): Page {
  const { deadline, barred, submissionsLeft: left, shares } = status;
  const body = html`<p class="lead">${deadline ? html`Your deadline is ${time(deadline)} (${yard.settings["time-zone"]}).` : "No deadline has been set yet."}
${!barred && left !== null && `You have ${plural(left, "submission")} left.`}</p>
${isFinalist && banner("good", html`See <a href="/results/">the results</a>, and <a href="/me/finals">your replays and logs from the finals</a>.`)}
${barred && !isFinalist && banner("wait", sentence(barred))}
<div class="columns"><div>${history(status)}</div><div>
${!barred && submitForm(yard, origin)}
<section><h2>Publication</h2><form method="post" action="/me">
${checkbox("Publish my entry with the results, wherever it is placed.", "share", html`${shares && "checked"}`)}
<button class="second">Save</button></form></section>
</div></div>`;
  return { title: status.name, body };
}

function progressBanner({ state, delayed, practice }: Receipt): Html {
  if (state === "rejected") {
    return banner("bad", "Rejected. It has used none of your submissions, and replaces nothing.");
  }
  if (delayed) {
    return banner(
      "wait",
      "Safely received, but the host cannot judge it just now. It will try again, and this one is free.",
    );
  }
  if (state === "received") return banner("wait", "Safely received. It is being checked.");
  if (!practice) return banner("wait", "Accepted. Its practice is being played.");
  const faults = practice.instances.filter(({ verdict }) => verdict !== "ok").length;
  if (faults === 0) return banner("good", "Accepted.");
  return banner("wait", `Accepted, but it had ${plural(faults, "fault")} in practice.`);
}

function practiceSection(yard: Yard, receipt: string, practice: Practice, logs: Logs): Html {
  const { score, seconds, remarks, instances } = practice;
  return html`<section><h2>Practice</h2>
<p><b class="score">${formatNumber(score)}</b> on average${seconds !== undefined && `, in ${seconds.toFixed(2)} s`}</p>
${table(instances, [
  { heading: sentence(yard.contest.instances?.noun ?? "trial"), cell: ({ name }) => name },
  { heading: "Score", isNumber: true, cell: (one) => formatNumber(one.score) },
  {
    heading: "Verdict",
    cell: ({ verdict, reason }) => (reason ? `${verdict}: ${reason}` : verdict),
  },
])}
${remarks.length > 0 && html`<pre>${remarks.join("\n")}</pre>`}
${Object.entries(logs).map(([name, text]) => html`<details><summary>Log of ${name}</summary><pre>${text}</pre></details>`)}
<a class="button" href="/api/submissions/${receipt}/replay">Watch the replays</a></section>`;
}

export function receiptPage(yard: Yard, owner: string, one: Receipt, logs: Logs): Page {
  const { receipt, practice, state, messages } = one;
  const files = `/api/submissions/${receipt}`;
  const body = html`${progressBanner(one)}${messages && html`<pre id="messages">${messages}</pre>`}
<div class="columns"><div><section><h2>Receipt</h2>${facts({
    Number: html`<code id="receipt">${receipt}</code>`,
    Entrant: owner,
    Received: time(one.receivedAt),
    File: html`<a href="${files}/entry">${one.file}</a>`,
    "SHA-256": html`<code>${one.sha256}</code>`,
    Kind: one.kind,
    Paper:
      one.paperSha256 && html`<a href="${files}/paper">PDF</a> <code>${one.paperSha256}</code>`,
  })}</section></div>
<div>${practice && practiceSection(yard, receipt, practice, logs)}</div></div>`;
  const isSettled = state === "rejected" || practice !== null;
  const refresh = isSettled ? undefined : REFRESH_SECONDS[one.delayed ? "delayed" : "prompt"];
  return { title: "Submission", body, refresh };
}
