// What can be done with an entry short of judging it.
import type { Notify } from "../core/contest.ts";
import { InputError } from "../core/errors.ts";
import { contestOptions, type GivenOptions } from "../core/options.ts";
import { type EntrySource, loadEntries } from "../entries/load.ts";
import { writeStarter } from "../entries/starter.ts";
import { loadContest } from "./contests.ts";

export interface NewEntryRequest {
  readonly contest: string;
  readonly language: string;
  readonly out: string;
}

/** Writes a starter entry into the folder `out`, and returns the paths of its files. */
export async function newEntry({ contest, language, out }: NewEntryRequest): Promise<string[]> {
  return writeStarter(await loadContest(contest), language, out);
}

export interface TraceRequest {
  readonly contest: string;
  readonly entries: readonly EntrySource[];
  readonly options?: GivenOptions;
  readonly onNote?: Notify;
}

/** Draws, in plain text, what each entry does on its own. */
export async function trace(request: TraceRequest): Promise<{ entry: string; picture: string }[]> {
  const contest = await loadContest(request.contest);
  const draw = contest.trace;
  if (!draw) throw new InputError(`${contest.id} has no trace.`);
  const options = contestOptions(contest, request.options);
  const entries = await loadEntries(contest, request.entries, request.onNote ?? (() => {}));
  return entries.map((entry) => ({
    entry: entry.name,
    picture: draw(entry.program, options),
  }));
}

/** The JSON Schema of the lines that a program and the judge exchange in this contest. */
export async function protocolSchema(contest: string): Promise<object> {
  const { id, protocol } = await loadContest(contest);
  if (!protocol) throw new InputError(`programs cannot enter ${id}, so it has no protocol.`);
  const { protocolSchemaOf } = await import("../core/protocol-schema.ts");
  return protocolSchemaOf(await protocol.messages());
}
