import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { judge } from "../../dist/index.js";
import { scratch } from "../support/index.ts";

export const DICE = resolve("test/fixtures/dice.mjs");

/** Names that would be markup, commands or formulas if they did not stay text. */
export const AWKWARD_NAMES = [
  "</script><img src=x onerror=alert(1)>",
  "=HYPERLINK(1)|*b*",
  "[\\input{x}] 100% & $y_1^2$ #~",
];

/** Judges into a new run folder, and returns its path. */
export async function keptRun(request) {
  const out = join(scratch(), "run");
  await judge({ seed: 1, workers: 1, ...request, out });
  return out;
}

export function readJson(folder, name) {
  return JSON.parse(readFileSync(join(folder, name), "utf8"));
}

export function edit(folder, name, change) {
  const before = readFileSync(join(folder, name), "utf8");
  const after = change(before);
  if (after === before) throw new Error(`The edit left ${name} as it was.`);
  writeFileSync(join(folder, name), after);
}

/** `change` alters the parsed value in place. In the journal, that is the first line. */
export function editJson(folder, name, change) {
  edit(folder, name, (text) =>
    text.replace(name.endsWith(".jsonl") ? /.*/ : /.*/s, (json) => {
      const value = JSON.parse(json);
      change(value);
      return JSON.stringify(value);
    }),
  );
}
