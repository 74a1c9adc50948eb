// Makes a program of a script, or of a folder with a manifest.
import { basename, extname, join } from "node:path";
import type { TextFile } from "../../core/contest.ts";
import type { SourceProgram } from "../../core/entry.ts";
import { InputError } from "../../core/errors.ts";
import { shellCommand } from "../../core/shell.ts";
import { hasEnding } from "../../files/read.ts";
import { type Folder, MOST_ENTRY_FILES, MOST_ENTRY_MIB, TOO_LARGE } from "../folders.ts";

export type Commands = Pick<SourceProgram, "build" | "run">;

const node = (file: string) => ({ run: `node ${file}` });
const compiled = (compiler: string) => (file: string) => ({
  build: `${compiler} -O2 ${file} -o entry.bin -lm`,
  run: "./entry.bin",
});

/** By ending, the commands for a script that has no manifest. */
const LANGUAGES: Readonly<Record<string, (file: string) => Commands>> = {
  ".py": (file) => ({ run: `python3 ${file}` }),
  ".js": node,
  ".mjs": node,
  ".ts": node,
  ".sh": (file) => ({ run: `bash ${file}` }),
  ".c": compiled("cc -x c"),
  ".cpp": compiled("c++"),
  // The default collector fills the whole machine's share of memory before it collects.
  ".java": (file) => ({ run: `java -XX:+UseSerialGC ${file}` }),
};

export const LANGUAGE_ENDINGS = Object.keys(LANGUAGES);

export function isManifest(file: string): boolean {
  return /^tiltyard\.(ya?ml|json)$/i.test(file);
}

export function filesOf(root: Folder): Map<string, Uint8Array> {
  const found = new Map<string, Uint8Array>();
  let bytes = 0;
  const add = (folder: Folder, prefix: string) => {
    const { files, folders, links } = folder.list();
    // A stranger's link could bring in any file of the machine.
    if (links.length > 0)
      throw new InputError("an entry cannot hold a symbolic link. Copy the file in.", {
        file: join(folder.path, links[0]),
      });
    for (const file of files) {
      // A shell would take the carriage returns that Windows saves for part of each command.
      const contents = hasEnding(file, ".sh")
        ? Buffer.from(folder.text(file).text)
        : folder.bytes(file);
      found.set(prefix + file, contents);
      bytes += contents.length;
      if (found.size > MOST_ENTRY_FILES || bytes > MOST_ENTRY_MIB * 2 ** 20)
        throw new InputError(TOO_LARGE, { file: root.path });
    }
    for (const inner of folders) add(inner, `${prefix}${inner.name}/`);
  };
  add(root, "");
  return found;
}

/** `main` is a manifest or a script. Without a folder, the script is the whole program. */
export async function sourceProgram(main: TextFile, folder?: Folder): Promise<SourceProgram> {
  const name = basename(main.path);
  const commands = isManifest(name)
    ? (await import("./manifest.ts")).readManifest(main)
    : LANGUAGES[extname(name).toLowerCase()](shellCommand([`./${name}`]));
  const files = folder ? filesOf(folder) : new Map<string, Uint8Array>();
  files.set(name, Buffer.from(main.text));
  const encoded = [...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")]);
  return { kind: "source", files: Object.fromEntries(encoded), ...commands };
}
