// Pages are made on the server and need no script. `html` escapes whatever is put into it.
import { readFileSync } from "node:fs";
import { html, raw } from "hono/html";
import { DARK, LIGHT } from "../../core/drawing/theme.ts";
import { packagePath } from "../../files/package.ts";
import { variables } from "../../view/page.ts";
import type { Entrant } from "../store/entrants.ts";
import type { Yard } from "../store/yard.ts";
import { readable } from "../time.ts";

export type Html = ReturnType<typeof html>;
export type Visitor = Entrant | "organiser" | "guest";

export interface Page {
  readonly title: string;
  readonly body: Html;
  /** Reloads it after this many seconds, while there is something to wait for. */
  readonly refresh?: number;
}

const STYLE = raw(
  `${variables(LIGHT)}@media (prefers-color-scheme:dark){${variables(DARK)}}${readFileSync(
    packagePath("dist/web/portal.css"),
    "utf8",
  ).replace(/\s+/g, " ")}`,
);

function navigation(yard: Yard, visitor: Visitor): Html {
  const isEntrant = typeof visitor === "object";
  const links = [
    ["/rules", "Rules", true],
    ["/me", "My entry", isEntrant],
    ["/organiser", "Organiser", visitor === "organiser"],
    [
      "/practice",
      "Practice",
      isEntrant ? yard.settings["practice-board"] : visitor === "organiser",
    ],
    ["/results/", "Results", yard.isPublished()],
  ] as const;
  return html`<nav>${links.map(([path, text, isShown]) => isShown && html`<a href="${path}">${text}</a>`)}
${visitor !== "guest" && html`<form method="post" action="/sign-out"><button class="plain">Sign out</button></form>`}</nav>`;
}

/** Without a visitor it is a page of the static site. */
export function page(yard: Yard, { title, body, refresh }: Page, visitor?: Visitor): Html {
  const contest = yard.settings.title;
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${refresh && html`<meta http-equiv="refresh" content="${refresh}">`}
<title>${title === contest ? title : `${title} · ${contest}`}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<header><a class="home" href="${visitor ? "/" : "index.html"}">${contest}</a>${visitor && navigation(yard, visitor)}</header>
<main><h1>${title}</h1>${body}</main>
</html>`;
}

/** Messages are written to follow "error: ". */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1);
}

export function banner(tone: "good" | "bad" | "wait", message: string | Html): Html {
  return html`<p class="banner ${tone}" role="${tone === "bad" ? "alert" : "status"}">${message}</p>`;
}

export function time(iso: string): Html {
  return html`<time datetime="${iso}">${readable(iso)}</time>`;
}

/** Leaves out a fact that has no value. */
export function facts(pairs: Readonly<Record<string, unknown>>): Html {
  const known = Object.entries(pairs).filter(([, value]) => value || value === 0);
  return html`<dl>${known.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

export interface Column<Row> {
  readonly heading: string;
  readonly isNumber?: boolean;
  /** Left out on a narrow screen. */
  readonly isMinor?: boolean;
  cell(row: Row): unknown;
}

export function table<Row>(rows: readonly Row[], all: readonly (Column<Row> | false)[]): Html {
  const columns = all.filter((column) => column !== false);
  const align = ({ isNumber, isMinor }: Column<Row>) =>
    isNumber && raw(` class="number${isMinor ? " minor" : ""}"`);
  return html`<div class="scroll"><table>
<thead><tr>${columns.map((column) => html`<th${align(column)}>${column.heading}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${columns.map((column) => html`<td${align(column)}>${column.cell(row)}</td>`)}</tr>`)}</tbody>
</table></div>`;
}

export function field(label: string, name: string, attributes: Html = html``): Html {
  return html`<label>${label} <input name="${name}" ${attributes}></label>`;
}

export function checkbox(label: string, name: string, attributes: Html = html``): Html {
  return html`<label class="check"><input type="checkbox" name="${name}" value="true" ${attributes}> ${label}</label>`;
}
