import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);

/** A file that ships with Tiltyard, found the same way from the source and from the bundle. */
export function packagePath(relative: string): string {
  return join(dirname(require.resolve("tiltyard/package.json")), relative);
}

export const MANIFEST: { version: string; dependencies: Record<string, string> } =
  require("tiltyard/package.json");
