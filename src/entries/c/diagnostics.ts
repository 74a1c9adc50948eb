import type { CInterface } from "../../core/contest.ts";
import type { Outcome } from "../../core/outcome.ts";
import { MEMORY_MIB, STACK_MIB } from "./limits.ts";
import { ENTRY_FILE } from "./toolchain.ts";

export type Failure = Pick<Outcome, "verdict" | "reason">;

/** The compiler's messages call every entry by one name, so that copies share a build. */
export type Build = { readonly log: string } & (
  | { readonly bytes: Uint8Array; readonly failure?: undefined }
  | { readonly failure: Failure }
);

export function explainFailure(c: CInterface, log: string): Failure {
  if (/maximum memory too small|array is too large/.test(log)) {
    const room = `${MEMORY_MIB - STACK_MIB} MiB (${MEMORY_MIB} MiB less the stack)`;
    return { verdict: "memory", reason: `its static data needs more than ${room}` };
  }
  const name = /(\w+)\(/.exec(c.prototype)?.[1];
  const lacksFunction = new RegExp(`(undefined symbol|signature mismatch): ${name}$`, "m").test(
    log,
  );
  const firstError = /^.*\berror: .*/m.exec(log)?.[0].replace(/^wasm-ld: error: (entry\.o: )?/, "");
  const reason = lacksFunction ? `it must define ${c.prototype}, and not as static` : firstError;
  return { verdict: "compile-error", reason: reason ?? "the compiler failed" };
}

export function withFileName(messages: string, file: string): string {
  return messages.replaceAll(`${ENTRY_FILE}:`, () => `${file}:`);
}

const EXTENSION_WARNING =
  /^entry\.c:(\d+):\d+: warning: (.*) \[-W(?:comment|long-long|declaration-after-statement|gcc-compat|variadic-macros|language-extension-token|pedantic|gnu-.*|.*-extensions?)\]$/gm;

/** The first thing in an entry that ANSI C (C89) does not have. */
export function firstExtension(log: string): { line: number; what: string } | undefined {
  // The same warning group also covers a harmless "/*" within a comment.
  const found = [...log.matchAll(EXTENSION_WARNING)].find(([, , what]) => !what.includes("within"));
  return found && { line: Number(found[1]), what: found[2] };
}
