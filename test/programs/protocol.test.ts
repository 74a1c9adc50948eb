import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { judge, newEntry, protocolSchema } from "../../dist/index.js";
import { Log } from "../../src/entries/log.ts";
import { byEntry, scratch, startTiltyard, testWith } from "../support/index.ts";
import { freePort } from "../support/redis.ts";
import { python, SMALL } from "./support.ts";

const CONTESTS = {
  intentions: ["intentions", { trees: 4 }],
  forage: ["forage", { "band-width": 90 }],
  learning: ["corridor-20-v0", { steps: 10_000, episodes: 20 }],
};

for (const [family, [contest, options]] of Object.entries(CONTESTS)) {
  testWith(
    "bwrap",
    "python3",
    "cc",
  )(`each ${family} starter scores in the sandbox`, async () => {
    const folder = scratch();
    for (const language of ["python", "ts", "c"]) {
      const files = await newEntry({ contest, language, out: join(folder, language) });
      expect(readFileSync(files.at(-1), "utf8")).toMatch(/^FROM /);
    }
    const { results } = await judge({ contest, entries: [folder], options, trials: 1, seed: 1 });
    expect(results.map(({ failure }) => failure)).toEqual([undefined, undefined, undefined]);
    expect(results.at(-1).score).toBeGreaterThan(0);
  });

  test(`a ${family} match on a port fits the published schema`, async () => {
    const schema = await protocolSchema(contest);
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
      `../../docs/schemas/${family}.json`,
    );
    const fits = new Ajv().compile(schema);
    const port = await freePort();
    const settings = Object.entries(options).map(([key, value]) => `--set=${key}=${value}`);
    const { output, done } = startTiltyard([
      "judge",
      contest,
      `tcp:${port}`,
      "--trials=2",
      "--json",
      ...settings,
    ]);
    await vi.waitFor(() => expect(output.stderr).toContain("Waiting"), 60_000);
    const ends = [];
    for (const _ of [1, 2]) {
      const socket = connect(port, "127.0.0.1").setNoDelay();
      for await (const line of createInterface({ input: socket })) {
        const message = JSON.parse(line);
        if (!fits(message)) expect(fits.errors).toEqual([]);
        if (message.type === "turn")
          socket.write(`${JSON.stringify(message.moves?.[0] ?? { move: 1 })}\r\n`);
        if (message.type === "end") ends.push(message.score);
      }
    }
    expect(JSON.parse((await done).stdout).results[0]).toMatchObject({
      verdicts: ["ok", "ok"],
      scores: ends,
    });
    expect([fits({ move: 1 }), fits({ move: "1" }), fits({ type: "turn" })]).toEqual([
      true,
      false,
      false,
    ]);
  });
}

testWith("bwrap", "cc")(
  "the build line of a C starter's Dockerfile makes a program that scores",
  async () => {
    const out = scratch();
    const files = await newEntry({ contest: "forage", language: "c", out });
    const build = /^RUN (.*)/m
      .exec(readFileSync(files.at(-1), "utf8"))[1]
      .replace("-o /entry", "-o built");
    writeFileSync(join(out, "tiltyard.yaml"), JSON.stringify({ build, run: "./built" }));
    const { results } = await judge({ contest: "forage", entries: [out], trials: 1, seed: 1 });
    expect(results[0].failure).toBeUndefined();
    expect(results[0].score).toBeGreaterThan(100);
  },
);

const withPython = testWith("bwrap", "python3");

withPython("a Python solver that chooses as fifo does scores as fifo does", async () => {
  const entries = ["builtin:fifo", "examples/starters/intentions/entry.py"];
  for (const options of [{}, { domain: "logistics", trees: 6 }, { rules: "literature" }]) {
    const { fifo, entry } = byEntry(
      await judge({ contest: "intentions", entries, options, trials: 2, seed: 1 }),
    );
    expect(entry.scores).toEqual(fifo.scores);
    expect(entry.report.missed).toEqual(fifo.report.missed);
    expect(fifo.score).toBeGreaterThan(0);
  }
});

withPython("a forager on the protocol scores as the same one in C does", async () => {
  const text = `import sys
state = 1
for line in sys.stdin:
    if '"turn"' in line:
        state = (state * 1664525 + 1013904223) % 2**32
        print('{"move": %d}' % ((state >> 16) % 25), flush=True)`;
  const { results } = await judge({
    contest: "forage",
    entries: ["builtin:random", { path: "twin.py", text }],
    trials: 1,
    seed: 2,
  });
  expect(results[0].score).toBeGreaterThan(0);
  expect(results[1].scores).toEqual(results[0].scores);
});

withPython("goals achieved before a crash stand", async () => {
  const entries = [
    "builtin:fifo",
    python("quitter", 'if len(message["intentions"]) == 1: sys.exit(3)'),
  ];
  const { fifo, quitter } = byEntry(
    await judge({ ...SMALL, entries, options: { trees: 4, "late-goals": 0, "change-rate": 0 } }),
  );
  expect([fifo.score, quitter.score, quitter.verdicts[0]]).toEqual([4, 3, "crash"]);
});

withPython(
  "a learner's bad action is an illegal move, and a second reply is found out",
  async () => {
    const learner = (name, line) => ({
      path: `${name}.sh`,
      text: `while read -r line; do [[ $line = *'"turn"'* ]] && ${line}; done`,
    });
    const entries = [
      learner("bad", `echo '{"move":2}'`),
      learner("twice", `printf '{"move":1}\\n{"move":1}\\n'`),
    ];
    const { bad, twice } = byEntry(
      await judge({
        contest: "corridor-20-v0",
        entries,
        trials: 1,
        options: { steps: 50, episodes: 2 },
      }),
    );
    expect(bad.failure).toMatchObject({
      verdict: "illegal-move",
      reason: expect.stringContaining("from 0 to 1"),
    });
    expect(twice.failure.reason).toMatch(/more replies than/);
  },
);

test("a log keeps its first 48 KiB and its last 16, however it is written", () => {
  const text = Array.from({ length: 40_000 }, (_, i) => `${i}\n`).join("");
  fc.assert(
    fc.property(fc.array(fc.nat(40_000), { maxLength: 6 }), (sizes) => {
      const log = new Log();
      let written = 0;
      for (const size of sizes) {
        const piece = text.slice(written, written + size);
        log.write(Buffer.from(piece));
        written += piece.length;
      }
      const all = text.slice(0, written);
      const cut = `${all.slice(0, 49_152)}\n[${written - 65_536} bytes dropped]\n${all.slice(-16_384)}`;
      return log.text() === (written > 65_536 ? cut : all);
    }),
  );
});
