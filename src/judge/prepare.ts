import type { CInterface, Notify } from "../core/contest.ts";
import type { CProgram, Entry, Program } from "../core/entry.ts";
import type { Outcome } from "../core/outcome.ts";
import { buildKey, readCached } from "../entries/c/cache.ts";
import { type Build, firstExtension, withFileName } from "../entries/c/diagnostics.ts";
import type { RunPlan } from "./plan.ts";
import type { Executor } from "./pool.ts";

/** An entry ready to play, or the outcome that it gets on every instance. */
export type Prepared = { readonly buildLog?: string } & (
  | { readonly program: Program; readonly failure?: undefined }
  | { readonly failure: Outcome }
);

function fromBuild(build: Build, hash: string, { file }: CProgram): Prepared {
  const buildLog = withFileName(build.log, file);
  if (!build.failure) return { buildLog, program: { kind: "wasm", hash, bytes: build.bytes } };
  const reason = withFileName(build.failure.reason ?? "", file);
  return { buildLog, failure: { score: 0, verdict: build.failure.verdict, reason } };
}

/** Compiles the entries that need it, each distinct source once. */
export async function prepareEntries(
  { contest, entries }: RunPlan,
  executor: Executor,
  notify: Notify,
  onCompiled: (done: number, total: number) => void,
): Promise<Map<Entry, Prepared>> {
  const compiling = new Map<string, Promise<Build>>();
  let done = 0;

  async function compile(c: CInterface, source: string): Promise<Build> {
    const build = await executor.run("compile", { c, source });
    onCompiled(++done, compiling.size);
    return build;
  }

  async function prepare({ name, program }: Entry): Promise<Prepared> {
    if (program.kind !== "c" || !contest.c) return { program };
    const key = buildKey(contest.c, program.source);
    const cached = readCached<Build>(key);
    if (!cached && !compiling.has(key)) compiling.set(key, compile(contest.c, program.source));
    const build = cached ?? ((await compiling.get(key)) as Build);
    const extension = !build.failure && firstExtension(build.log);
    if (extension) {
      notify(
        `${name} runs, but is not strict ANSI C: ${program.file}:${extension.line}: ${extension.what}.`,
      );
    }
    return fromBuild(build, key, program);
  }

  const prepared = entries.map(async (entry) => [entry, await prepare(entry)] as const);
  if (compiling.size > 0) onCompiled(0, compiling.size);
  return new Map(await Promise.all(prepared));
}
