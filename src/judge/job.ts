import type { Contest } from "../core/contest.ts";
import type { Program } from "../core/entry.ts";
import type { GivenOptions } from "../core/options.ts";
import { Random } from "../core/random.ts";

/** An instance read from files, or the seed from which a worker generates it. */
export type InstanceSource =
  { readonly data: unknown } | { readonly seed: string; readonly index: number };

export function realise(contest: Contest, options: GivenOptions, source: InstanceSource): unknown {
  if ("data" in source) return source.data;
  return contest.instances?.generate(options, new Random(source.seed), source.index);
}

/** One match as plain data. Its outcomes do not depend on who plays it, or when. */
export interface Job {
  readonly contest: string;
  readonly options: GivenOptions;
  readonly programs: readonly Program[];
  readonly instance?: InstanceSource;
  readonly worldSeed: string;
  readonly agentSeed: string;
  readonly recording: boolean;
}
