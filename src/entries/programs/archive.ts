import { posix } from "node:path";
import { packTar, type TarEntry } from "modern-tar";
import type { SourceProgram } from "../../core/entry.ts";
import { Fault } from "../../core/protocol.ts";

/** Zips and Windows lose the bit that lets a script run, so every file gets it. */
const COMMON = { mode: 0o755, mtime: new Date(1e12) };

function fileEntry(name: string, body: Uint8Array): TarEntry {
  return { header: { ...COMMON, name, size: body.length, type: "file" }, body };
}

/**
 * Node 20 cannot run TypeScript. So NAME.ts becomes a link to its JavaScript, NAME.ts.mjs: Node
 * follows the link before it looks at the ending, and imports of "./NAME.ts" work unchanged.
 */
async function typeScriptEntries(name: string, source: Buffer): Promise<TarEntry[]> {
  const { transform } = await import("sucrase");
  try {
    const { code } = transform(source.toString(), {
      transforms: ["typescript"],
      disableESTransforms: true,
    });
    const linkname = `${posix.basename(name)}.mjs`;
    return [
      fileEntry(`${name}.mjs`, Buffer.from(code)),
      { header: { ...COMMON, name, size: 0, type: "symlink", linkname } },
    ];
  } catch (error) {
    throw new Fault("compile-error", `${name}: ${(error as Error).message}`);
  }
}

/** A program's folder as a tar archive, which is how it enters a sandbox. */
export async function archiveOf({ files, run }: SourceProgram): Promise<Uint8Array> {
  const runsTypeScript = /\bnode\b.*\.ts\b/.test(run);
  const entries: TarEntry[] = [];
  for (const [name, base64] of Object.entries(files)) {
    const body = Buffer.from(base64, "base64");
    const isTypeScript =
      runsTypeScript && /(?<!\.d)\.ts$/.test(name) && !name.includes("node_modules/");
    entries.push(...(isTypeScript ? await typeScriptEntries(name, body) : [fileEntry(name, body)]));
  }
  return packTar(entries);
}
