import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { judge } from "../../dist/index.js";
import { byEntry, scratch, tiltyard } from "../support/index.ts";

const HEADERS = ["assert", "math", "setjmp", "signal", "stdio", "stdlib", "string", "time"]
  .map((name) => `#include <${name}.h>\n`)
  .join("");

/** builtin:random with more to do on each move, so a sound entry scores exactly as that does. */
const forager = (body, top = "", headers = HEADERS) => `${headers}${top}
static unsigned int state = 1;
int Next_Move(int *grid, int grain, int game, int last, int time)
{
    ${body}
    state = state * 1664525u + 1013904223u;
    return (int)((state >> 16) % 25);
}`;

const secret = join(scratch({ "secret.h": "int leaked;" }), "secret.h");

const SOUND = {
  libc: forager(
    "if (time == 1) show();",
    `static jmp_buf back;
    static int order(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
    static void show(void) {
      int items[3] = {3, 1, 2};
      volatile double two = 2;
      if (!setjmp(back)) longjmp(back, 1);
      signal(SIGINT, SIG_IGN);
      qsort(items, 3, sizeof *items, order);
      srand((unsigned)time(NULL));
      assert(rand() != rand());
      fprintf(stderr, "%d%d%d ", items[0], items[1], items[2]);
      printf("%.4f %.1Lf", sqrt(two) + exp(two), (long double)two);
    }
    int main(void) { system("pause"); return 0; }`,
  ),
  modern: forager("// C99\nfor (int i = 0; i < 1; i++) {}"),
  undeclared: forager(
    'if (time == 1) { srand(1); printf("%.1f", floor(grid[12] / 999.0 + 2.5)); }',
    "",
    "",
  ),
  large: forager(
    "if (time == 13107) assert(!big[40000000]++ && depth(30000) == 30000);",
    "static volatile char big[50 << 20];\nstatic int depth(int n) { volatile int mark = n; return n ? depth(n - 1) + (mark == n) : 0; }",
  ),
  thrifty: forager(
    "if (time == 13107) { void *volatile block = malloc(100 << 20); assert(!block); }",
  ),
  flood: forager('printf("%1000d\\n", time);'),
  shut_in: forager(
    "if (time == 1) look();",
    `static void look(void) { printf("%d %d %d %d %d %s", !fopen("${secret}", "r"), !getenv("PATH"), getchar(), (int)time(NULL), (int)clock(), __DATE__); }`,
  ),
};

const FAULTY = {
  loop: [forager('puts("stuck"); for (;;) {}'), "timeout", /0.5 CPU seconds/],
  endless_flood: [forager('for (;;) puts("again");'), "timeout", /CPU/],
  null: [forager("int *volatile p = 0; state += *p;"), "crash", /null pointer/],
  null_in_libc: [
    forager("char *volatile p = 0; volatile int n = 100; memset(p, 0, n);"),
    "crash",
    /null pointer/,
  ],
  wild: [forager("volatile int far = 100000000; grid[far] = 1;"), "crash", /outside its memory/],
  divide: [forager("state /= grain;"), "crash", /divided by zero/],
  assert: [forager("assert(time > 5);"), "crash", /assert/],
  exit: [forager("exit(0);"), "crash", /exit\(0\)/],
  big_frames: [
    forager(
      "state += dive(0);",
      "static int dive(int n) { volatile char a[9999]; a[n % 9] = 1; return dive(n + 1) + a[0]; }",
    ),
    "crash",
    /stack overflow/,
  ],
  small_frames: [
    forager(
      "dive();",
      "static volatile int calls; static void dive(void) { if (++calls) dive(); calls--; }",
    ),
    "crash",
    /stack/,
  ],
  hog: [
    forager("for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }"),
    "memory",
    /64 MiB/,
  ],
  static_hog: [
    forager("big[time] = 1;", "static volatile char big[100 << 20];"),
    "memory",
    /static data/,
  ],
  syntax: [
    forager("int x = ;", "", ""),
    "compile-error",
    /^syntax.c:5:\d+: error: expected expression/,
  ],
  include: [forager("", `#include "${secret}"`), "compile-error", /file not found/],
  unlinked: [
    forager("missing();", "void missing(void);"),
    "compile-error",
    /undefined symbol: missing/,
  ],
  nameless: ["int next_move(void) { return 1; }", "compile-error", /must define int Next_Move\(/],
  mistyped: [
    "double Next_Move(int *grid) { return 1; }",
    "compile-error",
    /must define int Next_Move\(/,
  ],
};

const notes = [];
const logs = {};
let run = {};

beforeAll(async () => {
  const sources = [
    ...Object.entries(SOUND),
    ...Object.entries(FAULTY).map(([name, [text]]) => [name, text]),
  ];
  run = await judge({
    contest: "forage",
    entries: ["builtin:random", ...sources.map(([name, text]) => ({ path: `${name}.c`, text }))],
    trials: 2,
    seed: 1,
    options: { "time-limit": 0.5 },
    onNote: (note) => notes.push(note),
    onOutcome({ entry, log }) {
      logs[entry] = log;
    },
  });
});

test.each(Object.keys(SOUND))("the sound entry %s scores in full", (name) => {
  const { [name]: result, random } = byEntry(run);
  expect(result.failure).toBeUndefined();
  expect(result.scores).toEqual(random.scores);
  expect(random.score).toBeGreaterThan(0);
});

test.each(Object.keys(FAULTY))("the faulty entry %s gets its verdict and comes last", (name) => {
  const [, verdict, reason] = FAULTY[name];
  const result = byEntry(run)[name];
  expect(result.failure.reason).toMatch(reason);
  expect(result).toMatchObject({
    verdicts: [verdict, verdict],
    scores: [0, 0],
    rank: Object.keys(SOUND).length + 2,
  });
});

test("output is captured, to the last unfinished line, and capped", () => {
  expect(logs.libc).toBe("123 8.8033 2.0");
  expect(logs.undeclared).toBe("2.0");
  expect(logs.loop).toBe("stuck\n");
  expect(logs.assert).toMatch(/time > 5/);
  expect(logs.flood).toContain(`\n[${13107 * 1001 - 65536} bytes dropped]\n`);
  expect(logs.flood.length).toBeLessThan(66_000);
  expect(logs.flood).toMatch(/^ +13107\n.* 1\n$/s);
});

test("an entry has no files, environment, input or clock", () => {
  expect(logs.shut_in).toBe("1 1 -1 0 0 Jan  1 1970");
});

test("only C that is not ANSI gets the note", () => {
  expect(notes).toEqual([
    expect.stringMatching(/^modern runs, but is not strict ANSI C: modern.c:13: \/\/ comments/),
  ]);
});

test("a fault costs that map alone", async () => {
  const entries = [
    "builtin:random",
    { path: "picky.c", text: forager("if (time == 13107 && grid[12] % 2) abort();") },
  ];
  const { picky, random } = byEntry(
    await judge({ contest: "forage", entries, trials: 8, seed: 1 }),
  );
  expect(new Set(picky.verdicts)).toEqual(new Set(["ok", "crash"]));
  expect(picky.scores).toEqual(
    random.scores.map((score, i) => (picky.verdicts[i] === "ok" ? score : 0)),
  );
});

test("the cache goes by content, and a damaged one is rebuilt", async () => {
  const source = readFileSync("examples/forage/billiard.c");
  const cwd = scratch({ "a.c": source, "b.c": source });
  const cache = join(cwd, "cache");
  const play = async (file) => {
    const { stdout } = await tiltyard(["judge", "forage", file, "--seed=1", "--json"], {
      cwd,
      env: { ...process.env, TILTYARD_CACHE: cache },
    });
    return JSON.parse(stdout).results[0].scores;
  };
  const scores = await play("a.c");
  const cached = readdirSync(cache);
  expect(await play("b.c")).toEqual(scores);
  expect(readdirSync(cache)).toEqual(cached);
  for (const file of cached) writeFileSync(join(cache, file), "damaged");
  expect(await play("a.c")).toEqual(scores);
});
