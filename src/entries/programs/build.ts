import { once } from "node:events";
import type { SourceProgram } from "../../core/entry.ts";
import { Fault } from "../../core/protocol.ts";
import { type Build, readCached, writeCached } from "../build-cache.ts";
import { Log } from "../log.ts";
import { archiveOf } from "./archive.ts";
import { programKey } from "./key.ts";
import { launch } from "./launch/launch.ts";
import { BUILD_LIMITS, DISK_MIB } from "./limits.ts";
import { faultAtExit, watch } from "./watch.ts";

/** Builds in a sandbox of its own, whose folder comes back as an archive that is never unpacked here. */
async function runBuild(
  source: Uint8Array,
  command: string,
  sandbox: boolean,
  log: Log,
): Promise<Uint8Array> {
  const run = `(${command}${process.platform === "win32" ? "" : "\n"}) >&2 && tar cf - .`;
  const running = await launch({ kind: "built", archive: source, run, sandbox }, BUILD_LIMITS, log);
  let fault: Fault | undefined;
  const fail = (cause: Fault) => {
    fault ??= cause;
    running.stop();
  };
  const stopWatching = watch(running, BUILD_LIMITS, fail);
  try {
    running.input.end();
    const chunks: Buffer[] = [];
    let bytes = 0;
    running.output.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > DISK_MIB * 2 ** 20)
        fail(new Fault("compile-error", `it is over ${DISK_MIB} MiB`));
      else chunks.push(chunk);
    });
    const [status] = await Promise.all([running.ended, once(running.output, "close")]);
    if (!fault && status === 0) return Buffer.concat(chunks);
    fault ??= await faultAtExit(running, status, BUILD_LIMITS, log);
    throw new Fault("compile-error", `the build failed: ${fault.message}`);
  } finally {
    stopWatching();
    await running.stop();
  }
}

export async function buildProgram(program: SourceProgram, sandbox: boolean): Promise<Build> {
  const cached = readCached<Build>(programKey(program, sandbox));
  if (cached) return cached;
  const log = new Log();
  try {
    const source = await archiveOf(program);
    const bytes = program.build ? await runBuild(source, program.build, sandbox, log) : source;
    const build = { bytes, log: log.text() };
    // Not a failure, which installing a compiler may mend.
    if (program.build) await writeCached(programKey(program, sandbox), build);
    return build;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return { failure: { verdict: "compile-error", reason: error.message }, log: log.text() };
  }
}
