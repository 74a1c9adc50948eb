import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generate, judge, loadContest } from "../../dist/index.js";
import { compile } from "../../dist/worker.js";
import { buildC, figure, median, report, run, SCRATCH, seconds, tiltyard } from "../tools.mjs";

const MOVES = 13_107;
const options = { start: "128,128" };

/** The time of the moves alone, which is what forage.c reports of itself. */
async function nanosecondsAMove(source, files) {
  const contest = await loadContest("forage");
  const instance = contest.instances.read(
    files.map((path) => ({ path, text: readFileSync(path, "utf8") })),
    options,
  );
  const module = new WebAssembly.Module((await compile({ c: contest.c, source })).bytes);
  const times = [];
  const runC = (_program, _limit, play) => {
    const { exports } = new WebAssembly.Instance(module);
    const start = performance.now();
    const outcome = play(exports);
    times.push((1e6 * (performance.now() - start)) / MOVES);
    return outcome;
  };
  for (let i = 0; i < 301; i++)
    await contest.play({ options, instance, programs: [{ kind: "wasm" }] }, { runC });
  return median(times);
}

export default async function forage() {
  const maps = join(SCRATCH, "maps");
  const files = (await generate({ contest: "forage", count: 10, out: maps, options })).files.slice(
    0,
    2,
  );
  const sourceOf = (name) => readFileSync(`examples/forage/${name}.c`, "utf8");

  const entries = join(SCRATCH, "entries");
  mkdirSync(entries);
  for (let i = 1; i <= 60; i++) {
    const source = sourceOf(["bands", "billiard", "random"][i % 3]).replace(
      "state = 1;",
      `state = ${i + 1};`,
    );
    writeFileSync(join(entries, `entry${i}.c`), source);
  }
  for (const cache of ["cold", "cached"]) {
    const time = await seconds(() => tiltyard("judge", "forage", entries, "--instances", maps));
    report(`60 entries on 10 maps, ${cache}`, `${figure(time)} s`);
  }
  tiltyard("judge", "forage", "builtin:bands"); // compiles it
  const generated = await seconds(() =>
    tiltyard("judge", "forage", "builtin:bands", "--trials", 1000),
  );
  report("bands on 1,000 generated maps", `${figure(generated)} s`);

  for (const name of ["random", "billiard", "bands"]) {
    const program = buildC(name, "-O2", "bench/baselines/forage.c", `examples/forage/${name}.c`);
    const native = median(
      Array.from({ length: 31 }, () => Number(run(program, [...files, 128, 128]).split(" ")[3])),
    );
    const ours = await nanosecondsAMove(sourceOf(name), files);
    report(
      `${name}: a move`,
      `${figure(ours)} ns`,
      `${figure(ours / native)}x gcc -O2 (${native} ns)`,
    );
    const play = (trials) =>
      seconds(
        () =>
          judge({
            contest: "forage",
            entries: [`builtin:${name}`],
            instances: files,
            trials,
            workers: 1,
            options,
          }),
        3,
      );
    const whole = ((await play(3500)) - (await play(500))) / 3000;
    report(
      `${name}: a move, with all the judge's work for its map`,
      `${figure((1e9 * whole) / MOVES)} ns`,
    );
  }
}
