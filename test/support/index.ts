import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "vitest";

export const CLI = resolve("dist/cli.cjs");

/** A new folder that holds `files`, given as { "relative/path": contents }. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(process.env.TILTYARD_TEST_ROOT, "case-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** Starts the command line. `done` resolves to its status and output. */
export function startTiltyard(words, options = {}) {
  const child = spawn(process.execPath, [CLI, ...words], options);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const done = new Promise((settle) =>
    child.on("close", (status) => settle({ status, ...output })),
  );
  return { child, output, done };
}

export function tiltyard(words, options = {}) {
  return startTiltyard(words, options).done;
}

export function isInstalled(program) {
  return spawnSync(program, ["--version"]).error === undefined;
}

/** `test`, for one that needs system programs. Without them it is skipped, and says which. */
export function testWith(...programs) {
  const missing = programs.filter((program) => !isInstalled(program));
  if (missing.length === 0) return test;
  return (name, body) => test.skip(`${name} (needs ${missing.join(", ")})`, body);
}

export function byEntry(run) {
  return Object.fromEntries(run.results.map((result) => [result.entry, result]));
}
