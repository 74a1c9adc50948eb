import { spawnSync } from "node:child_process";
import { judge } from "../../dist/index.js";
import { figure, report, run, seconds } from "../tools.mjs";

const play = (contest, entry, trials, options) =>
  seconds(() => judge({ contest, entries: [entry], trials, workers: 1, seed: 1, options }), 3);

export default async function programs() {
  // This learner does next to nothing, so nearly all of a round trip is the judge and the pipes.
  const quick = {
    path: "quick.c",
    text: `#include <stdio.h>\n#include <string.h>\nint main(void) { static char line[1 << 20];
      while (fgets(line, sizeof line, stdin)) if (strstr(line, "\\"turn\\"")) puts("{\\"move\\":1}"), fflush(stdout); }`,
  };
  const learn = (steps) => play("CartPole-v1", quick, 1, { steps });
  report(
    "a Cart Pole message, there and back, C",
    `${figure(10 * ((await learn(110_000)) - (await learn(10_000))))} µs`,
  );

  const forager = "examples/starters/forage/entry.py";
  const aMap = ((await play("forage", forager, 6)) - (await play("forage", forager, 1))) / 5;
  report("a forage message, Python's own time included", `${figure((1e6 * aMap) / 13_107)} µs`);

  const scheduler = "examples/starters/intentions/entry.c";
  const small = (trials) => play("intentions", scheduler, trials, { trees: 1 });
  const aMatch = ((await small(21)) - (await small(1))) / 20;
  report("starting and ending a sandbox", `${figure(1000 * aMatch)} ms`);
  const request = { contest: "intentions", entries: [scheduler], trials: 20, workers: 1, seed: 1 };
  const ticks = (await judge(request)).results[0].report.decisions;
  const inProcess = await play("intentions", "builtin:fifo", 20);
  const added = (await play("intentions", scheduler, 20)) - inProcess - 20 * aMatch;
  report("an intentions message, beyond builtin:fifo", `${figure((1e6 * added) / ticks)} µs`);

  const python = process.env.GYMNASIUM_PYTHON ?? "python3";
  if (spawnSync(python, ["-c", "import gymnasium"]).status !== 0) {
    return report(
      "the Python bridge",
      "not run",
      "set GYMNASIUM_PYTHON to a Python with Gymnasium",
    );
  }
  // These two slow NumPy down where they are set.
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;
  const printed = run(python, ["-B", "bench/baselines/bridge.py"], {
    env: { ...env, PYTHONPATH: "python" },
  });
  for (const [count, [ours, theirs]] of Object.entries(JSON.parse(printed))) {
    report(
      `bridge, Cart Pole x ${count}`,
      `${figure(count / ours / 1e6)} M steps/s`,
      `${figure(theirs / ours)}x Gymnasium`,
    );
  }
}
