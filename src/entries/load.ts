import { existsSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import type { Contest, Notify, TextFile } from "../core/contest.ts";
import type { Entry, Program } from "../core/entry.ts";
import { InputError, unknownName } from "../core/errors.ts";
import { parseAssignments, resolveOptions } from "../core/options.ts";
import { distinctNames, type Named } from "../files/names.ts";
import { packagePath } from "../files/package.ts";
import { hasEnding, listFolder, readTextFile, statOf } from "../files/read.ts";

/** A file, a folder or `builtin:NAME,KEY=VALUE`; or an entry file's name and text, held in memory. */
export type EntrySource = string | TextFile | Renamed;

/** An entry under a name of the caller's choice. */
interface Renamed {
  readonly name: string;
  readonly entry: EntrySource;
}

interface Found extends Named {
  readonly program: Program;
}

const BUILTIN = "builtin:";
/** Enough for a folder of classes of entrants, and an end to links that loop. */
const DEEPEST_FOLDER = 3;

function endingsOf(contest: Contest): string[] {
  return [...(contest.c ? [".c"] : []), ...(contest.entryFormat?.endings ?? [])];
}

function whatIsAnEntry(contest: Contest): string {
  const files = endingsOf(contest).map((ending) => `a ${ending} file`);
  const builtins = Object.keys(contest.builtins).map((name) => BUILTIN + name);
  return `An entry for ${contest.id} is ${[...files, ...builtins].join(", ")}.`;
}

function fromFile(contest: Contest, file: TextFile, name: string, notify: Notify): Found[] {
  const { path, text } = file;
  if (contest.c && hasEnding(path, ".c")) {
    return [{ name, path, program: { kind: "c", file: basename(path), source: text } }];
  }
  return (contest.entryFormat?.read(file, notify) ?? []).map((entry) => ({
    name: entry.name ?? name,
    path,
    program: { kind: "data", data: entry.data },
  }));
}

function fromBuiltin(contest: Contest, source: string, notify: Notify): Found {
  const name = source.slice(BUILTIN.length);
  const [id, ...assignments] = name.split(",");
  if (!Object.hasOwn(contest.builtins, id)) {
    throw unknownName(`${contest.id} built-in`, id, Object.keys(contest.builtins));
  }
  const { file, parameters: specs = {} } = contest.builtins[id];
  const parameters = resolveOptions(specs, parseAssignments(assignments), `${id} parameter`);
  const program: Program = file
    ? fromFile(contest, readTextFile(packagePath(file)), name, notify)[0].program
    : { kind: "builtin", name: id, parameters };
  return { name, path: "builtin", program };
}

function isEntryFile(contest: Contest, path: string): boolean {
  return endingsOf(contest).some((ending) => hasEnding(path, ending));
}

/** A folder with one entry file is that entry, under the folder's name. Any other is a collection. */
function fromFolder(contest: Contest, folder: string, notify: Notify, depth = 1): Found[] {
  const paths = listFolder(folder).filter(
    (path) => !/^(readme|licen[cs]e)\b/i.test(basename(path)),
  );
  const folders = paths.filter((path) => statOf(path).isDirectory());
  const files = paths.filter((path) => isEntryFile(contest, path) && !folders.includes(path));
  if (files.length === 1) {
    for (const inner of folders)
      notify(`${inner}: not searched, because ${files[0]} is the entry.`);
    return fromFile(contest, readTextFile(files[0]), basename(resolve(folder)), notify);
  }
  const nested = folders.flatMap((inner) => {
    const entries = depth < DEEPEST_FOLDER ? fromFolder(contest, inner, notify, depth + 1) : [];
    if (entries.length === 0) notify(`${inner}: there is no entry in this folder.`);
    return entries;
  });
  return [...files.flatMap((path) => fromSource(contest, path, notify)), ...nested];
}

function fromSource(contest: Contest, source: EntrySource, notify: Notify): Found[] {
  if (typeof source === "object" && "entry" in source) {
    return fromSource(contest, source.entry, notify).map((one) => ({ ...one, name: source.name }));
  }
  const path = typeof source === "string" ? source : source.path;
  const refuse = (cause: string) =>
    new InputError(`${cause} ${whatIsAnEntry(contest)}`, { file: path });
  if (typeof source === "string") {
    if (source.startsWith(BUILTIN)) return [fromBuiltin(contest, source, notify)];
    if (!existsSync(path)) {
      if (!contest.entryFormat?.literal?.test(path))
        throw refuse("there is no such file or folder.");
      return fromFile(contest, { path, text: path }, path, notify);
    }
    if (statOf(path).isDirectory()) {
      const found = fromFolder(contest, path, notify);
      if (found.length === 0) throw refuse("there is no entry in this folder.");
      return found;
    }
  }
  if (!isEntryFile(contest, path)) throw refuse("this is not a kind of file that can be entered.");
  const file = typeof source === "string" ? readTextFile(path) : source;
  return fromFile(contest, file, basename(path, extname(path)), notify);
}

/** The entries in order of name, so that the order in which they were given changes no result. */
export function loadEntries(
  contest: Contest,
  sources: readonly EntrySource[],
  notify: Notify,
): Entry[] {
  const found = sources.flatMap((source) => fromSource(contest, source, notify));
  if (found.length === 0)
    throw new InputError(`give at least one entry. ${whatIsAnEntry(contest)}`);
  return distinctNames(found)
    .map((name, i) => ({ name, program: found[i].program }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
