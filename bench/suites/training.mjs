import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "rolldown";
import { generate, loadContest, train } from "../../dist/index.js";
import { buildC, figure, median, report, run, SCRATCH } from "../tools.mjs";

const MOVES = 13_107;
const PROGRAMS = 24;
/** Training plays about this many games for each program that it breeds. */
const GAMES = 3;
const options = { start: "128,128" };

/** The compiler and the referee are not exported, so they are bundled from their source. */
async function internals() {
  const files = ["training/machine", "training/c-source", "referee"];
  const dir = join(SCRATCH, "internals");
  const input = files.map((file) => `src/contests/forage/${file}.ts`);
  await build({
    input,
    output: { dir, entryFileNames: "[name].mjs", chunkFileNames: "[hash].mjs" },
  });
  const load = (file) => import(pathToFileURL(join(dir, `${file.split("/").at(-1)}.mjs`)));
  return Object.assign({}, ...(await Promise.all(files.map(load))));
}

/** Of the whole process, so that V8's compiler threads count. */
function cpuNanoseconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return 1000 * (user + system);
}

export default async function training() {
  const { prepare, toC, Referee } = await internals();
  const maps = join(SCRATCH, "training-maps");
  const { files } = await generate({ contest: "forage", count: 1, seed: 1, out: maps, options });
  const texts = files.map((path) => ({ path, text: readFileSync(path, "utf8") }));
  const map = (await loadContest("forage")).instances.read(texts, options);
  const referee = new Referee();

  function play(foragers, games) {
    for (const forager of foragers) {
      const ready = prepare(forager);
      for (let game = 0; game < games; game++) {
        referee.start(map, { x: 128, y: 128 });
        referee.play(ready());
      }
    }
  }

  function nativeNanoseconds(forager) {
    const source = join(SCRATCH, "evolved.c");
    writeFileSync(source, toC(forager));
    const program = buildC("evolved", "-O2", "bench/baselines/forage.c", source);
    const once = () => Number(run(program, [...files, 128, 128]).split(" ")[3]);
    return median([once(), once(), once()]);
  }

  for (const track of ["primitive", "assisted"]) {
    const out = join(SCRATCH, track);
    const method = `${track},islands=1,validation=4,test=2`;
    await train({ contest: "forage", method, evaluations: 4000, seed: 1, workers: 1, out });
    const { checkpoint } = JSON.parse(readFileSync(join(out, "training.checkpoint"), "utf8"));
    const [population] = checkpoint.islands;
    const foragers = population.slice(-PROGRAMS);
    play(population.slice(0, PROGRAMS), GAMES);
    const ours = cpuNanoseconds(() => play(foragers, GAMES)) / (PROGRAMS * GAMES * MOVES);
    const native =
      foragers.reduce((sum, forager) => sum + nativeNanoseconds(forager), 0) / PROGRAMS;
    report(
      `${track}: a move in training, with compiling`,
      `${figure(ours)} ns`,
      `${figure(native / ours)}x as fast as gcc -O2 (${figure(native)} ns)`,
    );
  }

  const out = join(SCRATCH, "plants");
  const { evaluations, seconds } = await train({ contest: "plants", time: 5, workers: 1, out });
  report("plants: evaluations a second on one worker", figure(evaluations / seconds));
}
