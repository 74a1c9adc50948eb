import { extname } from "node:path";
import { html } from "hono/html";
import { plural } from "../../core/errors.ts";
import { shellCommand } from "../../core/shell.ts";
import type { ContestInfo } from "../api-types.ts";
import type { Download } from "../downloads.ts";
import { MEBIBYTE } from "../parcel.ts";
import { contestInfo } from "../reports.ts";
import type { Yard } from "../store/yard.ts";
import { SORT_WORDS } from "../work/inspect.ts";
import {
  banner,
  facts,
  field,
  type Html,
  type Page,
  sentence,
  time,
  type Visitor,
} from "./layout.ts";

const SIGN_IN = html`<section><h2>Sign in</h2><form method="post" action="/sign-in">
${field("Token", "token", html`type="password" autocomplete="current-password" required`)}
<button>Sign in</button></form></section>`;

const REGISTER = html`<section><h2>Register</h2><form method="post" action="/register">
${field("Name, as it will appear in the results", "name", html`maxlength="100" required`)}
${field("Email, for the organiser alone (optional)", "email", html`type="email"`)}
<button>Register</button></form></section>`;

export function whatToSend({ accept, mostBytes }: ContestInfo): string {
  const limit = (sort: string) => mostBytes[sort === "container" ? sort : "entry"] / MEBIBYTE;
  const sorts = accept.map((sort) => `${SORT_WORDS[sort]} (up to ${limit(sort)} MiB)`);
  return sentence(sorts.join(", or "));
}

/** Plays on an entrant's own machine the matches that the host plays as practice. */
function practiceCommand({ contest }: Yard, { options, practice }: ContestInfo): string {
  const rivals = contest.terms?.rivals;
  const changed = Object.entries(options).filter(
    ([key, value]) => contest.options[key].default !== value,
  );
  return shellCommand([
    ...["tiltyard", "judge", contest.id, "ENTRY", ...(rivals ? [`rivals${extname(rivals)}`] : [])],
    ...[`--seed=${practice.seed}`, `--trials=${practice.trials}`],
    ...changed.map(([key, value]) => `--set=${key}=${value}`),
  ]);
}

function phaseBanner({ phase }: ContestInfo): Html | false {
  if (phase === "published")
    return banner("good", html`The <a href="/results/">results</a> are out.`);
  return phase === "closed" && banner("wait", "Entry has closed. The results are not out yet.");
}

export function frontPage(yard: Yard, visitor: Visitor, downloads: readonly Download[]): Page {
  const info = contestInfo(yard);
  const { deadline, submissions, kinds, paper, mark, consent, phase } = info;
  const noun = yard.contest.instances?.noun ?? "trial";
  const { "final-instances": given, "final-trials": trials } = yard.settings;
  const body = html`<p class="lead">${sentence(yard.contest.summary.replace(`${info.title}: `, ""))}</p>
${phaseBanner(info)}
${info.notice && html`<section class="notice">${info.notice}</section>`}
<div class="columns"><div>
<section><h2>Terms</h2>${facts({
    Deadline: deadline ? html`${time(deadline)} (${info.timeZone})` : "None has been set yet",
    Entry: whatToSend(info),
    Kind: sentence(kinds.join(" or ")),
    Paper: paper && `A PDF that describes ${paper}`,
    Submissions: `${submissions ?? "Any number"}; the last valid one counts`,
    Marked: mark && `For ${mark}, beside performance`,
    Consent: consent,
    Finals: `The same ${given ? `unseen ${noun}s` : plural(trials, `unseen ${noun}`)} for everybody`,
    "Seed's SHA-256": html`<code id="seed-hash">${info.seedHash}</code>`,
  })}</section>
<section><h2>Get started</h2>
<ul>${downloads.map(({ name, label }) => html`<li><a href="/downloads/${name}">${label}</a></li>`)}</ul>
<p class="quiet">To play the practice ${noun}s on your own machine:</p>
<pre>${practiceCommand(yard, info)}</pre></section>
</div><div>
${visitor === "guest" && [phase === "open" && info.registration === "open" && REGISTER, SIGN_IN]}
${typeof visitor === "object" && html`<section><h2>${visitor.name}</h2><a class="button" href="/me">Go to my entry</a></section>`}
</div></div>`;
  return { title: info.title, body };
}

export function tokenPage(name: string, token: string): Page {
  const body = html`<section><p>This is your token. It signs you in here and on the command line.
<b>Keep it now: it is not shown again.</b></p>
<pre id="token">${token}</pre><a class="button" href="/me">Go to my entry</a></section>`;
  return { title: `Welcome, ${name}`, body };
}

export function errorPage(status: number, message: string): Page {
  const body = html`${banner("bad", sentence(message))}
${status === 401 ? SIGN_IN : html`<p class="quiet">Use your browser's Back button to try again.</p>`}`;
  return { title: status === 401 ? "Sign in" : "That did not work", body };
}
