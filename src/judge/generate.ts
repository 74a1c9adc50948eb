import { join } from "node:path";
import { contestOptions, type GivenOptions, integer, parseOption } from "../core/options.ts";
import type { Seed } from "../core/random.ts";
import { writeNewFile } from "../files/write.ts";
import { loadContest } from "./contests.ts";
import { formatOf, generatedInstance } from "./instances.ts";
import { type InstanceSource, realise } from "./job.ts";
import { chooseSeed } from "./seeds.ts";

export interface GenerateRequest {
  readonly contest: string;
  readonly count: number | string;
  readonly out: string;
  readonly seed?: Seed;
  readonly options?: GivenOptions;
}

/** Four digits keep the files' names in the order of their numbers. */
const COUNT = integer(1, { min: 1, max: 9999 }, "instances to write");

/** Writes the instances that `judge` would generate from the same seed and options. */
export async function generate(
  request: GenerateRequest,
): Promise<{ seed: string; files: string[] }> {
  const contest = await loadContest(request.contest);
  const format = formatOf(contest);
  const options = contestOptions(contest, request.options);
  const count = parseOption("count", COUNT, request.count);
  const seed = chooseSeed(request.seed);
  const files: string[] = [];
  for (let index = 0; index < count; index++) {
    const { name, source } = generatedInstance(contest, seed, index);
    const texts = format.write(realise(contest, options, source as InstanceSource));
    for (const [i, text] of texts.entries()) {
      if (text === undefined) continue;
      const path = join(request.out, name + format.files[i].ending);
      writeNewFile(path, text);
      files.push(path);
    }
  }
  return { seed, files };
}
