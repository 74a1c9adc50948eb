// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

/** Entrants' names and logs must not be able to steer the terminal. */
function harmless(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\uFFFD");
}

/** Results, on stdout. */
export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

let hasStatus = false;

/** A line on a terminal that the next status or message replaces. */
export function showStatus(text: string): void {
  const { isTTY, columns } = process.stderr;
  if (isTTY && (text || hasStatus))
    process.stderr.write(`\r\x1b[K${text.slice(0, (columns || 80) - 1)}`);
  hasStatus = text !== "";
}

/** Messages, on stderr. */
export function tell(text: string): void {
  showStatus("");
  process.stderr.write(`${harmless(text)}\n`);
}

export function indent(text: string, spaces = 2): string {
  return text.replace(/^(?=.)/gm, " ".repeat(spaces));
}

/** Runs `work` with a signal that Ctrl-C raises, so that it can stop in good order. */
export async function interruptible<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  for (const name of signals) process.once(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of signals) process.off(name, abort);
    showStatus("");
  }
}
