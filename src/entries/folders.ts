// A folder on disk and one inside a zip, behind one interface. Nothing is ever unpacked to disk.
import { existsSync, lstatSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { TextFile } from "../core/contest.ts";
import { InputError, plural, quote } from "../core/errors.ts";
import { decodeText, isLitter, listFolder, readBytes, statOf } from "../files/read.ts";

export const MOST_ENTRY_FILES = 10_000;
export const MOST_ENTRY_MIB = 64;
export const TOO_LARGE = `an entry may hold ${plural(MOST_ENTRY_FILES, "file")} and ${MOST_ENTRY_MIB} MiB, and this has more.`;

export interface Folder {
  readonly name: string;
  /** For messages. */
  readonly path: string;
  /** Sorted by name. `links` says which of them are symbolic links. */
  list(): { files: string[]; folders: Folder[]; links: string[] };
  bytes(file: string): Uint8Array;
  text(file: string): TextFile;
  zip(file: string): Promise<Folder>;
}

/** `hidden` holds absolute paths to leave out. So are runs and studies, which hold other entries. */
export function diskFolder(path: string, hidden: readonly string[]): Folder {
  const isHidden = (inner: string) =>
    hidden.includes(resolve(inner)) ||
    ["run.json", "study.json"].some((record) => existsSync(join(inner, record)));
  return {
    name: basename(resolve(path)),
    path,
    list() {
      const paths = listFolder(path).filter((inner) => !isHidden(inner));
      const folders = new Set(paths.filter((inner) => statOf(inner).isDirectory()));
      return {
        files: paths.filter((inner) => statOf(inner).isFile()).map((inner) => basename(inner)),
        folders: [...folders].map((inner) => diskFolder(inner, hidden)),
        links: paths
          .filter((inner) => lstatSync(inner).isSymbolicLink())
          .map((inner) => basename(inner)),
      };
    },
    bytes: (file) => readBytes(join(path, file)),
    text: (file) => decodeText(join(path, file), readBytes(join(path, file))),
    zip: (file) => readZip(join(path, file)),
  };
}

interface Tree extends Map<string, Tree | Uint8Array> {}

function treeFolder(name: string, path: string, tree: Tree): Folder {
  const names = [...tree.keys()].sort();
  const bytes = (file: string) => tree.get(file) as Uint8Array;
  return {
    name,
    path,
    list: () => ({
      files: names.filter((key) => !(tree.get(key) instanceof Map)),
      folders: names.flatMap((key) => {
        const inner = tree.get(key);
        return inner instanceof Map ? [treeFolder(key, join(path, key), inner)] : [];
      }),
      links: [],
    }),
    bytes,
    text: (file) => decodeText(join(path, file), bytes(file)),
    async zip(file) {
      throw new InputError("a zip inside a zip is not opened. Unpack the outer one.", {
        file: join(path, file),
      });
    },
  };
}

const DEEPEST_PATH = 64;

async function unzip(path: string): Promise<Record<string, Uint8Array>> {
  const { unzipSync } = await import("fflate");
  const zip = readBytes(path);
  let [files, bytes] = [0, 0];
  try {
    // The library inflates no more than the declared size, so a lying header gains nothing.
    return unzipSync(zip, {
      filter({ name, size, originalSize }) {
        bytes += Math.max(size, originalSize);
        if (++files > MOST_ENTRY_FILES || bytes > MOST_ENTRY_MIB * 2 ** 20)
          throw new InputError(TOO_LARGE, { file: path });
        return !/[/\\]$/.test(name);
      },
    });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `this zip cannot be read (${(error as Error).message}). Make it again, with no password.`,
      { file: path },
    );
  }
}

/** A zip of a folder reads the same as a zip of that folder's contents. */
export async function readZip(path: string): Promise<Folder> {
  let root: Tree = new Map();
  for (const [name, bytes] of Object.entries(await unzip(path))) {
    const parts = name.split(/[/\\]/).filter((part) => part !== ".");
    const refuse = (cause: string) =>
      new InputError(`the path ${quote(name)} ${cause}.`, { file: path });
    if (parts.some((part) => /^(\.\.|[a-z]:|)$|\0/i.test(part)))
      throw refuse("leads out of the zip");
    if (parts.length > DEEPEST_PATH) throw refuse(`is over ${DEEPEST_PATH} folders deep`);
    if (parts.length === 0 || parts.some(isLitter)) continue;
    let tree = root;
    for (const part of parts.slice(0, -1)) {
      const inner = tree.get(part) ?? new Map();
      if (!(inner instanceof Map)) throw refuse("treats a file as a folder");
      tree.set(part, inner);
      tree = inner;
    }
    tree.set(parts[parts.length - 1], bytes);
  }
  for (let [only] = root.values(); root.size === 1 && only instanceof Map; [only] = root.values())
    root = only;
  return treeFolder(basename(path).slice(0, -".zip".length), path, root);
}
