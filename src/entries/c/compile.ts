import { Exit, type RunOptions, runLLVM, type Tree } from "@yowasp/clang";
import type { CInterface } from "../../core/contest.ts";
import { type Build, readCached, writeCached } from "../build-cache.ts";
import { withinCpuLimit } from "../cpu-limit.ts";
import { Log } from "../log.ts";
import { explainFailure } from "./diagnostics.ts";
import { COMPILE_CPU_SECONDS, SOURCE_MIB } from "./limits.ts";
import {
  buildKey,
  COMPILE_FLAGS,
  ENTRY_FILE,
  LINK_FLAGS,
  STANDARD_HEADERS,
  SUPPORT_SOURCE,
} from "./toolchain.ts";

interface Step {
  readonly output?: Uint8Array;
  readonly log: string;
}

/** The tools see only `files` and their own headers and libraries, never the machine's files. */
function run(command: readonly string[], files: Tree): Step {
  const log = new Log();
  // An object spells out its zeroed arrays, and the virtual disk writes a large file in quadratic time.
  const output: Buffer[] = [];
  const options: RunOptions = {
    stdout: (bytes) => bytes && output.push(Buffer.from(bytes)),
    stderr: (bytes) => bytes && log.write(bytes),
    decodeASCII: false,
    synchronously: true,
  };
  try {
    runLLVM([...command, "-o", "-"], files, options);
    return { output: Buffer.concat(output), log: log.text() };
  } catch (error) {
    if (error instanceof Exit) return { log: log.text() };
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    return {
      log: `error: the program or its static data is too large, or too deeply nested, to compile\n${log.text()}`,
    };
  }
}

function compileObject(source: string, flags: readonly string[] = []): Step {
  return run(["clang", ...COMPILE_FLAGS, ...flags, ENTRY_FILE], { [ENTRY_FILE]: source });
}

async function supportObject(c: CInterface): Promise<Uint8Array> {
  const key = buildKey(c, null);
  const cached = readCached<Uint8Array>(key);
  if (cached) return cached;
  const { output, log } = compileObject(SUPPORT_SOURCE + c.adapter);
  if (!output) throw new Error(`The contest's C adapter does not compile:\n${log}`);
  await writeCached(key, output);
  return output;
}

function compileAndLink(source: string, support: Uint8Array, flags?: readonly string[]): Step {
  const compiled = compileObject(source, flags);
  if (!compiled.output) return compiled;
  const objects = { "entry.o": compiled.output, "contest.o": support };
  const linked = run(["wasm-ld", ...Object.keys(objects), ...LINK_FLAGS], objects);
  return { output: linked.output, log: compiled.log + linked.log };
}

function build(c: CInterface, source: string, support: Uint8Array): Build {
  const { output, log } = compileAndLink(source, support);
  // An undeclared function is taken to return int. Native linkers let that pass; this one does not.
  const mayLackHeader = /signature mismatch/.test(log) && /implicit declaration/.test(log);
  const bytes =
    output ??
    (mayLackHeader ? compileAndLink(source, support, STANDARD_HEADERS).output : undefined);
  if (!bytes) return { log, failure: explainFailure(c, log) };
  return { log: output ? log : log.slice(0, log.indexOf("wasm-ld:")), bytes };
}

/** Compiles an entry to WebAssembly and caches the result, a failure included. */
export async function compileC(c: CInterface, source: string): Promise<Build> {
  const refuse = (reason: string): Build => ({
    log: "",
    failure: { verdict: "compile-error", reason },
  });
  if (source.length > SOURCE_MIB * 2 ** 20) return refuse(`the source is over ${SOURCE_MIB} MiB`);
  // On a queue, the judge has looked in its own cache and not in this machine's.
  const cached = readCached<Build>(buildKey(c, source));
  if (cached) return cached;
  await runLLVM(undefined, {}, { fetchProgress() {} });
  const support = await supportObject(c);
  const result = withinCpuLimit(COMPILE_CPU_SECONDS, () => build(c, source, support));
  if (!result) return refuse(`compiling took over ${COMPILE_CPU_SECONDS} CPU seconds`);
  await writeCached(buildKey(c, source), result);
  return result;
}
