import type { SourceProgram } from "../../core/entry.ts";
import { hashOf } from "../../files/hash.ts";
import { MANIFEST } from "../../files/package.ts";

/** Where a program's build is cached. One made outside the sandbox is never used inside it. */
export function programKey(program: SourceProgram, sandbox: boolean): string {
  return hashOf(MANIFEST.version, process.platform, process.arch, sandbox, program);
}
