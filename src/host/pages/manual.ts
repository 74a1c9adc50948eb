// The pages of Tiltyard's manual that an entrant needs, served so that nothing has to be installed.
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { html, raw } from "hono/html";
import { Marked } from "marked";
import type { Contest } from "../../core/contest.ts";
import { packagePath } from "../../files/package.ts";
import type { Page } from "./layout.ts";

export function rulesText({ terms, id, summary }: Contest): string {
  return terms?.rules ? readFileSync(packagePath(terms.rules), "utf8") : `# ${id}\n\n${summary}\n`;
}

/** The manual is ours, so its HTML is trusted. Links become absolute, and those that leave it text. */
function render(path: string, markdown: string): Page {
  const [heading, ...rest] = markdown.split("\n");
  const marked = new Marked({
    renderer: {
      link({ href, tokens }) {
        const target = posix.join("/", posix.dirname(path), href);
        const text = this.parser.parseInline(tokens);
        return /^\/docs\/.*\.(md|json)(#|$)/.test(target)
          ? `<a href="${target}">${text}</a>`
          : text;
      },
      heading({ tokens, depth, text }) {
        const id = text
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-");
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
    },
  });
  const body = html`<section class="manual">${raw(marked.parse(rest.join("\n"), { async: false }))}</section>`;
  return { title: heading.replace(/^# |`/g, ""), body };
}

export function rulesPage(contest: Contest): Page {
  return render(contest.terms?.rules ?? "", rulesText(contest));
}

/** A page, or the text of a schema. */
export function manualFile(path: string): Page | string | undefined {
  if (!/^docs(\/[a-z-]+){1,2}\.(md|json)$/.test(path) || !existsSync(packagePath(path))) return;
  const text = readFileSync(packagePath(path), "utf8");
  return path.endsWith(".md") ? render(path, text) : text;
}
