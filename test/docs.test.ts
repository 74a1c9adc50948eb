// Runs the manual as its reader would, page by page in an empty folder: each `tiltyard` line of an
// sh block, and each js block that imports the package. A "Save this as `FILE`" block is saved.
import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { isInstalled, scratch, startTiltyard } from "./support/index.ts";

const PAGES = [
  "README.md",
  ...readdirSync("docs", { recursive: true })
    .filter((file) => file.endsWith(".md"))
    .map((file) => join("docs", file)),
];
const BLOCK = /(?:Save this as `([^`]+)`[^`]*?)?^```(\w+)\n(.*?)^```/gms;
const INTERRUPTED = 130;

/** A command that serves, or plays at length and keeps nothing, is stopped once it is under way. */
function underWay([command, ...words]) {
  if (command === "judge") return words.includes("--out") ? undefined : /judging \d/;
  return { train: /training: [1-9]/, study: /\d+\/\d+/, view: /http:/, host: /http:/ }[command];
}

async function runCommand(line, cwd) {
  const words = line
    .replace(/\s+[#>].*/, "")
    .match(/"[^"]*"|'[^']*'|\S+/g)
    .slice(1)
    .map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
  const { child, output, done } = startTiltyard(words, { cwd });
  const sign = underWay(words);
  const timer = setInterval(() => {
    if (!child.killed && sign?.test(output.stdout + output.stderr)) child.kill("SIGINT");
  }, 50);
  const { status, stderr } = await done;
  clearInterval(timer);
  expect(status === 0 || (child.killed && status === INTERRUPTED), `${line}\n${stderr}`).toBe(true);
}

for (const page of PAGES) {
  const text = readFileSync(page, "utf8");

  test(`the links of ${page} lead somewhere`, () => {
    const broken = [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
      ([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        if (!existsSync(target) || !anchor) return !existsSync(target);
        const headings = readFileSync(target, "utf8")
          .toLowerCase()
          .match(/(?<=^#+ ).*/gm);
        return !headings.some(
          (heading) => heading.replace(/[^\w -]/g, "").replaceAll(" ", "-") === anchor,
        );
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  const blocks = [...text.matchAll(BLOCK)];
  const runnable = { sh: /^tiltyard /m, js: /from "tiltyard"/ };
  if (!blocks.some(([, , language, code]) => runnable[language]?.test(code))) continue;
  const needsSandbox = /--lang python/.test(text);
  const canRun = !needsSandbox || ["bwrap", "python3"].every(isInstalled);
  test.skipIf(!canRun)(
    `the commands of ${page} work${needsSandbox ? " (needs bwrap, python3)" : ""}`,
    async () => {
      const cwd = scratch();
      cpSync("examples", join(cwd, "examples"), { recursive: true });
      mkdirSync(join(cwd, "node_modules"));
      symlinkSync(resolve("."), join(cwd, "node_modules/tiltyard"), "junction");
      for (const [, file, language, code] of blocks) {
        if (file) {
          mkdirSync(dirname(join(cwd, file)), { recursive: true });
          writeFileSync(join(cwd, file), code);
        } else if (language === "sh") {
          for (const line of code.replaceAll("\\\n", " ").match(/^tiltyard .*/gm) ?? [])
            await runCommand(line, cwd);
        } else if (language === "js" && code.includes('from "tiltyard"')) {
          writeFileSync(join(cwd, "snippet.mjs"), code);
          await promisify(execFile)(process.execPath, ["snippet.mjs"], { cwd });
        }
      }
    },
  );
}
