import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { DARK, LIGHT, type Theme } from "../core/drawing/theme.ts";
import { InputError } from "../core/errors.ts";
import { packagePath } from "../files/package.ts";
import type { ResourceKey, Source } from "./data.ts";
import { escapeMarkup } from "./markup.ts";
import { type FolderRequest, openFolder } from "./open.ts";

/** Browsers open more, but slowly, and a string holds only twice this. */
const MOST_MEBIBYTES = 256;

export function variables({ series, ...colours }: Theme): string {
  const pairs = Object.entries({ ...colours, accent: series[0] });
  return `:root{${pairs.map(([name, colour]) => `--${name}:${colour}`).join(";")}}`;
}

/** The page, with the resources under `keys` inside it. If `isServed`, it fetches the others. */
export function pageOf(source: Source, keys: Iterable<ResourceKey>, isServed: boolean): string {
  const asset = (name: string) => readFileSync(packagePath(`dist/web/${name}`), "utf8");
  const script = asset("page.js").replace(/<(?=\/script|!--)/gi, "\\x3C");
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    ...(isServed ? ["connect-src 'self'"] : []),
  ];
  const blocks: string[] = [];
  let size = 0;
  for (const parts of keys) {
    const key = parts.join("/");
    const json = JSON.stringify(source.get(key)).replaceAll("<", "\\u003c");
    if (json === "null") continue;
    blocks.push(`<script type="application/json" id="${key}">${json}</script>`);
    size += blocks[blocks.length - 1].length;
    if (size > MOST_MEBIBYTES * 2 ** 20) {
      const remedy = "Export fewer entries with --entries, or view the run without --export.";
      throw new InputError(`the page would be larger than ${MOST_MEBIBYTES} MiB. ${remedy}`);
    }
  }
  // The script follows the front alone, so that the board shows while the rest is still being read.
  const [front, ...rest] = blocks;
  return `<!doctype html>
<html lang="en"${isServed ? " data-served" : ""}>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<title>${escapeMarkup(source.title)} · Tiltyard</title>
<link rel="icon" href="data:,">
<style>${variables(LIGHT)}@media (prefers-color-scheme:dark){${variables(DARK)}}
${asset("page.css")}</style>
<div id="page"></div>
${front}
<script>${script}</script>
${rest.join("\n")}
</html>
`;
}

/** A run or a training folder as one HTML file, which works offline. */
export async function exportPage(request: FolderRequest): Promise<string> {
  const { source } = await openFolder(request);
  return pageOf(source, source.keys(), false);
}
