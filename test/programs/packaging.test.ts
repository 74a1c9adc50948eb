import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { judge } from "../../dist/index.js";
import { readManifest } from "../../src/entries/programs/manifest.ts";
import { byEntry, scratch, testWith, tiltyard } from "../support/index.ts";
import { processesWith, SMALL, sleepMarker } from "./support.ts";

const SOLVER = readFileSync("examples/starters/intentions/entry.py", "utf8");
const zip = (files) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
  );
const deep = `${"a-long-package-name/".repeat(8)}solver.py`;

testWith("bwrap", "python3")("a project plays however it is packed", async () => {
  const project = {
    "tiltyard.yaml": `build: ./make.sh # copies it\r\nrun: python3 built.py\r\n`,
    "make.sh": `#!/bin/sh\r\necho making\r\ncp ${deep} built.py\r\n`,
    [deep]: SOLVER,
  };
  const within = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [folder + name, text]));
  const folder = scratch({
    ...within("folder/", project),
    "contents.zip": zip(project),
    "Wrapped.ZIP": zip({ ...within("mine\\", project), "__MACOSX/._mine": "" }),
    "helpers/main.py": "import helper",
    "helpers/helper.py": SOLVER,
    "typed/main.ts": 'import "./lib/solver.ts";\nenum Unused { A }',
    "typed/lib/solver.ts": readFileSync("examples/starters/intentions/entry.ts"),
    "broken/tiltyard.yaml": "build: echo no such header >&2; exit 4\nrun: ./entry",
    "mistyped.ts": "const x: = 1",
  });
  const { fifo, broken, mistyped, ...sound } = byEntry(
    await judge({ ...SMALL, entries: ["builtin:fifo", folder] }),
  );
  expect(Object.keys(sound).sort()).toEqual(["Wrapped", "contents", "folder", "helpers", "typed"]);
  for (const result of Object.values(sound))
    expect([result.failure, result.scores]).toEqual([undefined, fifo.scores]);
  expect(broken.failure).toMatchObject({
    verdict: "compile-error",
    reason: expect.stringContaining("status 4"),
    log: "no such header\n",
  });
  expect(mistyped.failure).toMatchObject({
    verdict: "compile-error",
    reason: expect.stringMatching(/mistyped.ts.*1:10/),
  });
});

test.each([
  [{ "../up.py": "" }, /leads out of the zip/],
  [{ "/root.py": "" }, /leads out of the zip/],
  [{ "big.py": " ".repeat(65 << 20) }, /64 MiB/],
  [{ "notes.pdf": "" }, /there is no entry in it/],
])("bad zip %# is refused", async (files, message) => {
  await expect(
    judge({ ...SMALL, entries: [join(scratch({ "e.zip": zip(files) }), "e.zip")] }),
  ).rejects.toThrow(message);
});

test("a file that is no zip, and a folder with a link, are refused", async () => {
  const root = scratch({ "e.zip": "text", "linked/main.py": SOLVER, secret: "" });
  symlinkSync(join(root, "secret"), join(root, "linked/data"));
  await expect(judge({ ...SMALL, entries: [join(root, "e.zip")] })).rejects.toThrow(
    /cannot be read/,
  );
  await expect(judge({ ...SMALL, entries: [join(root, "linked")] })).rejects.toThrow(
    /symbolic link/,
  );
});

test.each([
  ["run: python3 a.py", { run: "python3 a.py" }],
  ["# mine\nBuild:\nRUN: [python3, my file.py]\n", { run: "python3 'my file.py'" }],
  ['{"version": 1, "build": "make", "run": "./a"}', { build: "make", run: "./a" }],
])("the manifest %j is read", (text, commands) => {
  expect(readManifest({ path: "m", text })).toEqual(commands);
});

test.each([
  ["build: make", /^m: run: give a command/],
  ["run:python3 a.py", /^m: run: give a command/],
  ["rnu: a", /Did you mean run\?/],
  ["run: a\nrun: b", /^m:2: .*unique/],
  ["version: 2\nrun: a", /reads version 1/],
  ["run: *a", /^m: this is not valid YAML/],
])("the manifest %j is refused", (text, message) => {
  expect(() => readManifest({ path: "m", text })).toThrow(message);
});

testWith("podman", "cc")(
  "a starter scores in a container, and a hog and a sleeper are stopped there",
  async () => {
    const marker = sleepMarker();
    const cwd = scratch({
      "bad.c": `#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>
      int main(int count, char **words) { if (count > 1) pause(); for (int i = 0; i < 99; i++) memset(malloc(1 << 22), 1, 1 << 22); pause(); }`,
    });
    const podman = `podman --runtime runc --storage-driver vfs --cgroup-manager cgroupfs --events-backend none --root ${cwd}/store`;
    const shell = (command) =>
      execFileSync("sh", ["-c", command], { cwd, encoding: "utf8", stdio: "pipe" });
    await tiltyard(["new", "intentions", "--lang=c", "mine"], { cwd });
    shell(
      "cc -static mine/entry.c -o entry && cc -static bad.c -o bad && tar cf image.tar entry bad",
    );
    for (const [name, command] of Object.entries({
      mine: ["/entry"],
      hog: ["/bad"],
      sleeper: ["/bad", marker],
    })) {
      shell(`${podman} import --change 'CMD ${JSON.stringify(command)}' image.tar ${name}`);
    }
    const options = { cwd, env: { ...process.env, TILTYARD_CONTAINER_ENGINE: podman } };
    const play = (...entries) =>
      tiltyard(
        [
          "judge",
          "intentions",
          ...entries,
          "--trials=1",
          "--set=memory-limit=64",
          "--workers=3",
          "--json",
        ],
        options,
      );
    const { stdout, stderr } = await play(
      "builtin:fifo",
      "docker:mine",
      "docker:hog",
      "docker:sleeper",
    );
    expect(stderr).not.toContain("error");
    const { fifo, mine, hog, sleeper } = byEntry(JSON.parse(stdout));
    expect([mine.failure, mine.scores]).toEqual([undefined, fifo.scores]);
    expect([hog.verdicts, sleeper.verdicts]).toEqual([["memory"], ["timeout"]]);
    expect([shell(`${podman} ps --all --quiet`), processesWith(marker)]).toEqual(["", []]);
    // An archive's own tag must not replace that of an image on the machine.
    shell(
      `${podman} save mine -o saved.tar && gzip -k saved.tar && ${podman} rmi mine && ${podman} tag hog mine`,
    );
    const saved = JSON.parse(
      (await play("builtin:fifo", "saved.tar", "saved.tar.gz", "image.tar", "docker:mine")).stdout,
    );
    expect(saved.results.map(({ verdicts }) => verdicts[0])).toEqual([
      "ok",
      "ok",
      "ok",
      "compile-error",
      "memory",
    ]);
    expect(shell(`${podman} image inspect --format {{.Id}} mine`)).toBe(
      shell(`${podman} image inspect --format {{.Id}} hog`),
    );
    expect((await play("docker:absent")).stderr).toMatch(/no such image here/);
  },
);
