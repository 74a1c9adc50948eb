import type { CInterface, Notify } from "../core/contest.ts";
import type { CProgram, Entry, Program, SourceProgram } from "../core/entry.ts";
import type { Outcome } from "../core/outcome.ts";
import { type Build, readCached } from "../entries/build-cache.ts";
import { findExtension, withFileName } from "../entries/c/diagnostics.ts";
import { buildKey } from "../entries/c/toolchain.ts";
import { programKey } from "../entries/programs/key.ts";
import type { Executor } from "./executor.ts";
import type { RunPlan } from "./plan.ts";

/** An entry ready to play, or the outcome that it gets on every instance. */
export type Prepared = { readonly buildLog?: string } & (
  | { readonly program: Program; readonly failure?: undefined }
  | { readonly failure: Outcome }
);

export interface Preparation {
  readonly sandbox: boolean;
  readonly notify: Notify;
  onBuilt(done: number, total: number): void;
}

/** Builds the entries that need it, each distinct source once. */
export async function prepareEntries(
  { contest, entries }: RunPlan,
  executor: Executor,
  { sandbox, notify, onBuilt }: Preparation,
): Promise<Map<Entry, Prepared>> {
  const building = new Map<string, Promise<Build>>();
  let done = 0;

  async function cachedOr(key: string, start: () => Promise<Build>): Promise<Build> {
    const known = building.get(key) ?? readCached<Build>(key);
    if (known) return known;
    const build = start();
    building.set(key, build);
    await build;
    onBuilt(++done, building.size);
    return build;
  }

  async function compile(
    c: CInterface,
    name: string,
    { source, file }: CProgram,
  ): Promise<Prepared> {
    const hash = buildKey(c, source);
    const build = await cachedOr(hash, () => executor.run("compile", { c, source }));
    const buildLog = withFileName(build.log, file);
    if (build.failure) {
      return {
        buildLog,
        failure: {
          ...build.failure,
          score: 0,
          reason: withFileName(build.failure.reason ?? "", file),
        },
      };
    }
    const extension = findExtension(source, build.log);
    if (extension)
      notify(
        `${name} runs, but is not strict ANSI C: ${file}:${extension.line}: ${extension.what}.`,
      );
    return { buildLog, program: { kind: "wasm", hash, bytes: build.bytes } };
  }

  async function buildFolder(program: SourceProgram): Promise<Prepared> {
    const build = await cachedOr(programKey(program, sandbox), () =>
      executor.run("build", { program, sandbox }),
    );
    const buildLog = build.log;
    if (build.failure)
      return {
        buildLog,
        failure: { ...build.failure, score: 0, ...(buildLog && { log: buildLog }) },
      };
    return {
      buildLog,
      program: { kind: "built", archive: build.bytes, run: program.run, sandbox },
    };
  }

  async function prepare({ name, program }: Entry): Promise<Prepared> {
    if (program.kind === "c" && contest.c) return compile(contest.c, name, program);
    return program.kind === "source" ? buildFolder(program) : { program };
  }

  const prepared = entries.map(async (entry) => [entry, await prepare(entry)] as const);
  if (building.size > 0) onBuilt(0, building.size);
  return new Map(await Promise.all(prepared));
}
