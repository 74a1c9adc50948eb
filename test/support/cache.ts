import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** One temporary folder for the whole suite, so that tests leave the user's cache alone. */
export default function setUp() {
  const root = mkdtempSync(join(tmpdir(), "tiltyard-test-"));
  process.env.TILTYARD_TEST_ROOT = root;
  process.env.TILTYARD_CACHE = join(root, "cache");
  return () => rmSync(root, { recursive: true, force: true });
}
