// npm run bench [-- SUITE...]: runs the suites in bench/suites, each beside its baseline.
import { readdirSync, rmSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { SCRATCH } from "./tools.mjs";

const all = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(".mjs", ""));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((suite) => !all.includes(suite));

try {
  if (unknown) throw new Error(`There is no suite ${unknown}. Choose from: ${all.join(", ")}.`);
  console.log(
    `${cpus().length} x ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0]}`,
  );
  for (const suite of chosen) {
    console.log(`\n${suite}`);
    await (await import(`./suites/${suite}.mjs`)).default();
  }
} finally {
  rmSync(SCRATCH, { recursive: true, force: true });
}
