import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { generate, judge } from "../../dist/index.js";
import { byEntry, scratch, startTiltyard, testWith, tiltyard } from "../support/index.ts";
import { processesWith, python, SMALL, sleepMarker } from "./support.ts";

const test = testWith("bwrap", "python3");
const marker = sleepMarker();
const DAEMON = `subprocess.Popen(["sleep", "${marker}"], start_new_session=True)`;

const FAULTY = {
  hang: [`${DAEMON}\ntime.sleep(999)`, "timeout", /hung/],
  spin: ["while True: pass", "timeout", /more than 1 CPU seconds/],
  spin_in_children: [
    'for _ in range(4): subprocess.Popen(["sh", "-c", "while :; do :; done"])\ntime.sleep(999)',
    "timeout",
    /more than 1 CPU/,
  ],
  early_exit: ["sys.exit(0)", "crash", /exited with status 0/],
  segfault: ["os.kill(os.getpid(), signal.SIGSEGV)", "crash", /SIGSEGV/],
  garbage: ["os.write(1, bytes(range(255, 0, -1)))", "protocol-error", /not a reply/],
  stray_print: ['print(message["moves"][0]["move"])', "protocol-error", /not a reply.*stderr/],
  python_dict: ['reply = message["moves"][0]', "protocol-error", /double quotes/],
  wrong_type: [`reply = '{"move": "3"}'`, "protocol-error", /move is wrong/],
  huge_line: ['while True: sys.stdout.write("x" * 65536)', "protocol-error", /line of over 64 KiB/],
  no_flush: [
    "sys.stdout = open(1, 'w', closefd=False); print(reply); continue",
    "protocol-error",
    /Flush stdout/,
  ],
  no_newline: ['print(reply, end="", flush=True); continue', "protocol-error", /no newline/],
  no_reply: ["continue", "protocol-error", /without replying/],
  illegal: [`reply = '{"move": 1}'`, "illegal-move", /not legal/],
  runaway: [`for _ in range(400): ${DAEMON}`, "crash", /more than 128 processes/],
  hog: ['held = [bytearray(b"x") * 2**24 for _ in range(32)]; time.sleep(2)', "memory", /100 MiB/],
  shared_hog: [
    'import mmap; held = mmap.mmap(-1, 2**29); [held.write(b"x" * 2**20) for _ in range(512)]; time.sleep(2)',
    "memory",
    /100 MiB/,
  ],
  disk: ['with open("/tmp/big", "wb") as file: file.truncate(2**30)', "crash", /status 1/],
};

test("each misbehaving entry gets its verdict, harms no other, and leaves no process", async () => {
  const run = await judge({
    ...SMALL,
    entries: [
      "builtin:fifo",
      python("sound", "", DAEMON),
      python("chatty", 'sys.stderr.write("x" * 200000)'),
      ...Object.entries(FAULTY).map(([name, [body]]) => python(name, body)),
    ],
    options: { ...SMALL.options, "time-limit": 1, "memory-limit": 100 },
    workers: 4,
  });
  const results = byEntry(run);
  for (const [name, [, verdict, reason]] of Object.entries(FAULTY)) {
    expect
      .soft({ name, ...results[name].failure })
      .toMatchObject({ name, verdict, reason: expect.stringMatching(reason) });
  }
  for (const name of ["sound", "chatty"])
    expect(results[name]).toMatchObject({ verdicts: ["ok"], scores: results.fifo.scores });
  expect(processesWith(marker)).toEqual([]);
});

test("an entry and its build reach no file, listener, variable or seed of the judge", async () => {
  let connections = 0;
  const listener = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const cwd = scratch({
    "secret.txt": "planted",
    "spy/tiltyard.yaml": "build: python3 spy.py </dev/null\nrun: python3 spy.py",
  });
  await generate({ ...SMALL, count: 1, out: join(cwd, "spy/forests") });
  const attempts = [
    `open("${cwd}/secret.txt").read()`,
    `open("${cwd}/written.txt", "w")`,
    'open("/usr/bin/written", "w")',
    'os.listdir("forests")',
    `socket.create_connection(("127.0.0.1", ${listener.address().port}), 2)`,
    'os.environ["PLANTED"]',
    `[p for p in os.listdir("/proc") if p.isdigit() and b"hidden" + b"-seed" in open(f"/proc/{p}/cmdline", "rb").read()][0]`,
  ];
  const top = attempts
    .map((attempt) => `try: ${attempt}; sys.exit("reached")\nexcept Exception: pass`)
    .join("\n");
  writeFileSync(
    join(cwd, "spy/spy.py"),
    python("spy", 'assert "hidden-seed" not in line', top).text,
  );
  const command = [
    "judge",
    "intentions",
    "spy",
    "--seed=hidden-seed",
    "--json",
    "--instances",
    "spy/forests",
  ];
  const options = { cwd, env: { ...process.env, PLANTED: "1" } };
  const resultOf = async (...more) =>
    JSON.parse((await tiltyard([...command, ...more], options)).stdout).results[0];
  expect(await resultOf()).toMatchObject({ verdicts: ["ok"] });
  expect([connections, existsSync(join(cwd, "written.txt"))]).toEqual([0, false]);
  // Without the sandbox the first attempt succeeds, so the check above can fail.
  expect((await resultOf("--no-sandbox")).failure.log).toContain("reached");
  listener.close();
});

test("memory is limited by the watch alone too, where there is no control group", async () => {
  const entries = ["hog", "shared_hog"].map((name) => python(name, FAULTY[name][0]));
  const options = { ...SMALL.options, "memory-limit": 100 };
  const { results } = await judge({ ...SMALL, entries, options, sandbox: false });
  expect(results.map(({ verdicts }) => verdicts)).toEqual([["memory"], ["memory"]]);
});

for (const [signal, flags] of [
  ["SIGINT", []],
  ["SIGKILL", []],
  ["SIGINT", ["--no-sandbox"]],
]) {
  test(`${signal} ends the whole tree ${flags}`, async () => {
    const own = sleepMarker();
    const cwd = scratch({
      "tree.sh": `sleep ${own} &\nwhile :; do sleep 0.1; echo -n; done & while :; do :; done`,
    });
    const { child, done } = startTiltyard(
      ["judge", "intentions", "tree.sh", "--trials=1", ...flags],
      { cwd },
    );
    await vi.waitFor(() => expect(processesWith(own)).toHaveLength(1), 60_000);
    child.kill(signal);
    await done;
    await vi.waitFor(() => expect(processesWith(own)).toEqual([]), 20_000);
  });
}

test("a failure shows the instance, step, message, reply and log, and a command that repeats it", async () => {
  const late = python(
    "late",
    'print("thinking", file=sys.stderr)\nif message["tick"] == 3: reply = "oops"',
  );
  const cwd = scratch({ "my solver.py": late.text });
  const { stdout } = await tiltyard(
    ["judge", "intentions", "my solver.py", "--trials=2", "--set", "trees=4"],
    { cwd },
  );
  expect(stdout).toMatch(
    /protocol-error on forest0001, step 3: .*\n +message +\{"type":"turn","tick":3.*\n +reply +oops\n +log +thinking/,
  );
  const words = /reproduce +tiltyard (.*)/.exec(stdout)[1].match(/'.*?'|\S+/g);
  const again = await tiltyard(
    words.map((word) => word.replaceAll("'", "")),
    { cwd },
  );
  expect(again.stdout).toContain(/ +message .*/.exec(stdout)[0]);
  expect(again.stdout).toContain("1 forest,");
});

test("without a sandbox a program is refused, and the flag is named", async () => {
  const cwd = scratch({ "entry.sh": "echo ran >&2" });
  const options = { cwd, env: { ...process.env, PATH: cwd } };
  const { status, stderr } = await tiltyard(["judge", "intentions", "entry.sh"], options);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/bwrap is not installed.*--no-sandbox/),
  ]);
  expect((await tiltyard(["doctor"], options)).stdout).toMatch(/sandbox +no +.*bubblewrap/);
  expect((await tiltyard(["doctor"])).stdout).toMatch(/sandbox +yes[\s\S]*python3/);
});
