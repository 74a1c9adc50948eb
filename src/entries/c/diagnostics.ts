import type { CInterface } from "../../core/contest.ts";
import type { Outcome } from "../../core/outcome.ts";
import { MEMORY_MIB, STACK_MIB } from "./limits.ts";
import { ENTRY_FILE } from "./toolchain.ts";

export function explainFailure(c: CInterface, log: string): Pick<Outcome, "verdict" | "reason"> {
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

/** The compiler calls every entry by one name, so that copies share a build. */
export function withFileName(messages: string, file: string): string {
  return messages.replaceAll(`${ENTRY_FILE}:`, () => `${file}:`);
}

const EXTENSION_WARNING =
  /^entry\.c:(\d+):\d+: warning: (.*) \[-W(?:long-long|declaration-after-statement|gcc-compat|variadic-macros|language-extension-token|pedantic|gnu-.*|.*-extensions?)\]$/m;

/** Strings and block comments are matched only so that a `//` inside one is passed over. */
const COMMENTS_AND_STRINGS = /\/\/|\/\*.*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/gs;

/** Something in an entry that ANSI C (C89) does not have. */
export function findExtension(
  source: string,
  log: string,
): { line: number; what: string } | undefined {
  // The compiler takes these as a matter of course in its GNU mode.
  for (const { 0: text, index } of source.matchAll(COMMENTS_AND_STRINGS)) {
    if (text === "//")
      return { line: source.slice(0, index).split("\n").length, what: "// comments are C99" };
  }
  const warning = EXTENSION_WARNING.exec(log);
  return warning ? { line: Number(warning[1]), what: warning[2] } : undefined;
}
