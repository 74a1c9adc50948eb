import { existsSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import type { Contest, Notify, TextFile } from "../core/contest.ts";
import type { Entry, Program } from "../core/entry.ts";
import { InputError, unknownName } from "../core/errors.ts";
import { integer, parseAssignments, parseOption, resolveOptions } from "../core/options.ts";
import { hashOfFile } from "../files/hash.ts";
import { distinctNames, type Named } from "../files/names.ts";
import { packagePath } from "../files/package.ts";
import { decodeText, hasEnding, readTextFile, statOf } from "../files/read.ts";
import { diskFolder, type Folder, readZip } from "./folders.ts";
import { isManifest, LANGUAGE_ENDINGS, sourceProgram } from "./programs/source.ts";

/** What ENTRY is on the command line; or an entry file's name and text, held in memory. */
export type EntrySource = string | TextFile | Renamed;

/** An entry under a name of the caller's choice. */
interface Renamed {
  readonly name: string;
  readonly entry: EntrySource;
}

interface Found extends Named {
  readonly program: Program;
}

/** Enough for a folder of classes of entrants, and an end to links that loop. */
const DEEPEST_FOLDER = 3;
const PORT = integer(0, { min: 1, max: 65_535 }, "port");
export const IMAGE_FILE = /\.(tar|tar\.gz|tgz)$/i;
const MAIN_FILE = /^(entry|main)\.\w+$/i;
const ABOUT_FILE = /^(readme|licen[cs]e|requirements)\b/i;

class Loader {
  private readonly contest: Contest;
  private readonly notify: Notify;
  private readonly hidden: readonly string[];
  private readonly endings: readonly string[];

  constructor(contest: Contest, notify: Notify, hidden: readonly string[]) {
    this.contest = contest;
    this.notify = notify;
    this.hidden = hidden;
    const programs = contest.protocol ? LANGUAGE_ENDINGS : [];
    this.endings = [
      ...new Set([
        ...(contest.c ? [".c"] : []),
        ...(contest.entryFormat?.endings ?? []),
        ...programs,
        ".zip",
      ]),
    ];
  }

  whatIsAnEntry(): string {
    const { id, protocol, builtins } = this.contest;
    const kinds = [
      `a file (${this.endings.join(" ")})`,
      protocol ? "a folder with tiltyard.yaml, docker:IMAGE or its .tar, tcp:PORT" : "a folder",
      ...Object.keys(builtins).map((name) => `builtin:${name}`),
    ];
    return `An entry for ${id} is ${kinds.join(", ")}.`;
  }

  async load(source: EntrySource): Promise<Found[]> {
    if (typeof source === "object" && "entry" in source) {
      return (await this.load(source.entry)).map((one) => ({ ...one, name: source.name }));
    }
    if (typeof source !== "string")
      return this.fromFile(decodeText(source.path, Buffer.from(source.text)));
    const [, scheme, rest] = /^(builtin|docker|tcp):(.*)$/s.exec(source) ?? [];
    if (scheme) return [{ ...(await this.fromScheme(scheme, rest)), path: source }];
    if (!existsSync(source)) {
      if (this.contest.entryFormat?.literal?.test(source))
        return this.fromData({ path: source, text: source }, source);
      throw this.refusal("there is no such file or folder.", source);
    }
    if (IMAGE_FILE.test(source)) return [await this.fromImageFile(source)];
    let folder: Folder;
    if (statOf(source).isDirectory()) folder = diskFolder(source, this.hidden);
    else if (hasEnding(source, ".zip")) folder = await readZip(source);
    else return this.fromFile(readTextFile(source));
    const found = await this.fromFolder(folder);
    if (found.length === 0) throw this.refusal("there is no entry in it.", source);
    return found;
  }

  private refusal(cause: string, file: string): InputError {
    return new InputError(`${cause} ${this.whatIsAnEntry()}`, { file });
  }

  private isEntryFile(path: string): boolean {
    return this.endings.some((ending) => hasEnding(path, ending));
  }

  private async fromScheme(scheme: string, rest: string): Promise<Omit<Found, "path">> {
    if (scheme === "builtin") return { name: rest, program: await this.builtin(rest) };
    if (!this.contest.protocol)
      throw this.refusal("programs cannot enter this contest.", `${scheme}:${rest}`);
    if (scheme === "tcp")
      return {
        name: `tcp:${rest}`,
        program: { kind: "port", port: parseOption("the port", PORT, rest) },
      };
    const { imageId } = await import("./programs/launch/engine.ts");
    return { name: rest, program: { kind: "container", image: await imageId(rest) } };
  }

  private async fromImageFile(path: string): Promise<Found> {
    if (!this.contest.protocol || !statOf(path).isFile())
      throw this.refusal("this cannot be entered.", path);
    const hash = await hashOfFile(path);
    const archive = { hash, path: resolve(path) };
    // With a host in its name, no engine would look for it anywhere else.
    const program: Program = {
      kind: "container",
      image: `localhost/tiltyard-entry:${hash}`,
      archive,
    };
    return { name: basename(path).replace(IMAGE_FILE, ""), path, program };
  }

  private async builtin(text: string): Promise<Program> {
    const { id, builtins } = this.contest;
    const [name, ...assignments] = text.split(",");
    if (!Object.hasOwn(builtins, name))
      throw unknownName(`${id} built-in`, name, Object.keys(builtins));
    const { file, parameters: specs = {} } = builtins[name];
    const parameters = resolveOptions(specs, parseAssignments(assignments), `${name} parameter`);
    if (!file) return { kind: "builtin", name, parameters };
    return (await this.fromFile(readTextFile(packagePath(file))))[0].program;
  }

  private fromData(file: TextFile, name: string): Found[] {
    return (this.contest.entryFormat?.read(file, this.notify) ?? []).map((entry) => ({
      name: entry.name ?? name,
      path: file.path,
      program: { kind: "data", data: entry.data },
    }));
  }

  /** A script takes the rest of its `folder` with it, when it is that folder's entry. */
  private async fromFile(file: TextFile, folder?: Folder): Promise<Found[]> {
    const { c, entryFormat } = this.contest;
    const { path, text } = file;
    if (!this.isEntryFile(path) || hasEnding(path, ".zip"))
      throw this.refusal("this kind of file cannot be entered.", path);
    const name = folder?.name ?? basename(path, extname(path));
    if (entryFormat?.endings.some((ending) => hasEnding(path, ending)))
      return this.fromData(file, name);
    const program: Program =
      c && hasEnding(path, ".c")
        ? { kind: "c", file: basename(path), source: text }
        : await sourceProgram(file, folder);
    return [{ name, path: folder?.path ?? path, program }];
  }

  /** A folder is one entry if it has a manifest, a main file or just one entry file. */
  private async fromFolder(folder: Folder, depth = 1): Promise<Found[]> {
    const { files, folders } = folder.list();
    const manifest = this.contest.protocol && files.find(isManifest);
    if (manifest) {
      return [
        {
          name: folder.name,
          path: folder.path,
          program: await sourceProgram(folder.text(manifest), folder),
        },
      ];
    }
    const candidates = files.filter((file) => this.isEntryFile(file) && !ABOUT_FILE.test(file));
    const mains = candidates.filter((file) => MAIN_FILE.test(file));
    const [only, ...others] = mains.length === 1 ? mains : candidates;
    if (only && others.length === 0 && !hasEnding(only, ".zip")) {
      const found = await this.fromFile(folder.text(only), folder);
      if (found[0]?.program.kind === "source") return found;
      const passedOver = [
        ...candidates.filter((file) => file !== only),
        ...folders.map(({ name }) => name),
      ];
      if (passedOver.length > 0)
        this.notify(`${folder.path}: ${only} is the entry, and not ${passedOver.join(", ")}.`);
      return found;
    }
    const found: Found[] = [];
    for (const file of candidates) {
      const isZip = hasEnding(file, ".zip");
      if (isZip) folders.push(await folder.zip(file));
      else found.push(...(await this.fromFile(folder.text(file))));
    }
    for (const inner of folders) {
      const entries = depth < DEEPEST_FOLDER ? await this.fromFolder(inner, depth + 1) : [];
      if (entries.length === 0) this.notify(`${inner.path}: there is no entry in it.`);
      found.push(...entries);
    }
    return found;
  }
}

/**
 * The entries in order of name, so that the order in which they were given changes no result.
 * The `hidden` paths are never packed with a program whose folder they lie in.
 */
export async function loadEntries(
  contest: Contest,
  sources: readonly EntrySource[],
  notify: Notify,
  hidden: readonly string[] = [],
): Promise<Entry[]> {
  const loader = new Loader(
    contest,
    notify,
    hidden.map((path) => resolve(path)),
  );
  const found: Found[] = [];
  for (const source of sources) found.push(...(await loader.load(source)));
  if (found.length === 0)
    throw new InputError(`give at least one entry. ${loader.whatIsAnEntry()}`);
  return distinctNames(found)
    .map((name, i) => ({ name, program: found[i].program, source: found[i].path }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
