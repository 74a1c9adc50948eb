// Lets `npm start`, `npm test` and `npm run bench` work on a fresh clone, and after any change.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
// Their output goes to stderr, so that a command's own results stay alone on stdout.
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json") - 5000) {
  run("npm ci --include=dev --ignore-scripts");
}
const sources = readdirSync("src", { recursive: true }).map((file) => changedAt(join("src", file)));
if (changedAt("dist/types/index.d.ts") < Math.max(...sources)) run("npm run --silent build");
