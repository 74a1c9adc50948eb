import { basename, dirname, join, resolve } from "node:path";
import type { Contest, InstanceFormat } from "../core/contest.ts";
import { InputError } from "../core/errors.ts";
import type { GivenOptions } from "../core/options.ts";
import { hashOf } from "../files/hash.ts";
import { distinctNames } from "../files/names.ts";
import { hasEnding, listFolder, readTextFile, statOf } from "../files/read.ts";
import type { InstanceSource } from "./job.ts";
import { streamSeed } from "./seeds.ts";

type Format = InstanceFormat<GivenOptions, unknown>;

export interface NamedInstance {
  readonly name: string;
  /** Absent in a contest without instances. */
  readonly source?: InstanceSource;
  /** The files' texts, in the order of the format, for an instance that was read. */
  readonly texts?: readonly (string | undefined)[];
}

export function formatOf(contest: Contest): Format {
  if (contest.instances) return contest.instances;
  throw new InputError(`${contest.id} has no instance files: each trial is drawn from the seed.`);
}

/** The name and the seed of a generated instance do not depend on how many there are. */
export function generatedInstance(contest: Contest, seed: string, index: number): NamedInstance {
  const name = (contest.instances?.noun ?? "trial") + String(index + 1).padStart(4, "0");
  if (!contest.instances) return { name };
  return { name, source: { seed: streamSeed(seed, "instance", name), index } };
}

export function instanceHash({ texts }: NamedInstance): string {
  return hashOf(texts);
}

/** The paths, without endings, of the instances that a file or a folder stands for. */
function stemsIn(format: Format, path: string): string[] {
  const stemOf = (file: string) => {
    const ending = format.files.find((part) => hasEnding(file, part.ending))?.ending;
    return ending ? [file.slice(0, -ending.length)] : [];
  };
  const stems = (statOf(path).isDirectory() ? listFolder(path) : [path]).flatMap(stemOf);
  if (stems.length > 0) return stems;
  const files = format.files.filter((part) => !part.optional).map((part) => `NAME${part.ending}`);
  throw new InputError(`there is no ${format.noun} here. Each is ${files.join(" with ")}.`, {
    file: path,
  });
}

/** Reads files and folders of instances, sorted by name. Naming any file of an instance is enough. */
export function readInstances(
  contest: Contest,
  paths: readonly string[],
  options: GivenOptions,
): NamedInstance[] {
  const format = formatOf(contest);
  const given = new Map(
    paths.flatMap((path) => stemsIn(format, path)).map((stem) => [resolve(stem), stem]),
  );
  const order = (stem: string) => `${basename(stem)}${format.files[0].ending}\0${stem}`;
  const stems = [...given.values()].sort((a, b) => (order(a) < order(b) ? -1 : 1));
  const names = distinctNames(stems.map((path) => ({ name: basename(path), path })));
  // Endings match in any letter case, so each folder is listed, once.
  const folders = [...new Set(stems.map((stem) => dirname(stem)))];
  const byFoldedEnding = new Map(
    folders
      .flatMap(listFolder)
      .flatMap((file) =>
        format.files
          .filter(({ ending }) => hasEnding(file, ending))
          .map(({ ending }) => [file.slice(0, -ending.length) + ending, file] as const),
      ),
  );
  return stems.map((stem, i) => {
    const files = format.files.map(({ ending, optional }) => {
      const path = byFoldedEnding.get(join(stem) + ending);
      if (path) return readTextFile(path);
      if (optional) return undefined;
      throw new InputError(`this file of the ${format.noun} is missing.`, { file: stem + ending });
    });
    const data = format.read(files, options);
    return { name: names[i], source: { data }, texts: files.map((file) => file?.text) };
  });
}
