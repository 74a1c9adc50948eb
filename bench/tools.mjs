import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const SCRATCH = mkdtempSync(join(tmpdir(), "tiltyard-bench-"));
process.env.TILTYARD_CACHE = join(SCRATCH, "cache");

export function run(program, words, options = {}) {
  const quiet = { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 };
  return execFileSync(program, words.map(String), { ...quiet, ...options });
}

export function tiltyard(...words) {
  return run(process.execPath, ["dist/cli.cjs", ...words]);
}

/** Builds a C baseline with gcc and returns the program's path. */
export function buildC(name, ...words) {
  const program = join(SCRATCH, name);
  run("gcc", [...words, "-lm", "-o", program]);
  return program;
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median wall time of `work`, in seconds. */
export async function seconds(work, repeats = 1) {
  const times = [];
  for (let i = 0; i < repeats; i++) {
    const start = performance.now();
    await work();
    times.push((performance.now() - start) / 1000);
  }
  return median(times);
}

export function figure(value) {
  return Number(value.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 6 });
}

export function report(label, value, comparison = "") {
  console.log(`  ${label.padEnd(52)} ${value.padStart(14)}  ${comparison}`.trimEnd());
}
