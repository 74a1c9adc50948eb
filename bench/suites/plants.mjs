import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "../../dist/index.js";
import { buildC, figure, report, run, SCRATCH, seconds, tiltyard } from "../tools.mjs";

const random = new Random(Date.now());

export function randomGenes(count) {
  return Array.from({ length: count }, () =>
    Array.from({ length: 20 }, () => random.pick("UDLRS")).join(""),
  );
}

export function writeField(genes) {
  const file = join(SCRATCH, `field-${genes.length}.gdp`);
  writeFileSync(file, genes.map((gene, i) => `g${i} ${gene}\n`).join(""));
  return file;
}

export default async function plants() {
  const baseline = buildC("plants", "-O3", "-march=native", "bench/baselines/plants.c");
  const baselineSeconds = (genes, trials) =>
    Number(
      run(baseline, [trials, 1, ...genes])
        .split(" ")
        .at(-1),
    ) / 1000;
  const judge = (genes, trials, workers, repeats) =>
    seconds(
      () =>
        tiltyard("judge", "plants", writeField(genes), "--trials", trials, "--workers", workers),
      repeats,
    );

  const five = readFileSync("examples/plants/field.gdp", "utf8").match(/[UDLRS]{20}/g);
  const eachInC = baselineSeconds(five, 10);
  for (const [trials, repeats] of [
    [300, 5],
    [3000, 1],
  ]) {
    const [one, two] = [
      await judge(five, trials, 1, repeats),
      await judge(five, trials, 2, repeats),
    ];
    report(
      `5 genes, ${trials} trials, one worker`,
      `${figure(one)} s`,
      `${figure((trials * eachInC) / one)}x plants.c`,
    );
    report(
      `5 genes, ${trials} trials, two workers`,
      `${figure(two)} s`,
      `${figure(one / two)}x one worker`,
    );
  }

  for (const size of [1, 100, 1000]) {
    const genes = size === 1 ? five.slice(0, 1) : randomGenes(size);
    const time = await judge(genes, 100, 1);
    const ratio = (100 * baselineSeconds(genes, size > 100 ? 1 : 4)) / time;
    report(
      `${size} genes, 100 trials, one worker`,
      `${figure(time)} s`,
      `${figure(ratio)}x plants.c`,
    );
  }
}
