// Builds dist/: AssemblyScript kernels first, then the bundles, then the type declarations.
import { execSync } from "node:child_process";
import { readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import asc from "assemblyscript/asc";
import { build } from "esbuild";

const KERNEL_FLAGS = [
  "-O3",
  "--noAssert",
  "--runtime",
  "stub",
  "--enable",
  "simd",
  "--use",
  "abort=",
];

/** NAME.as.ts becomes NAME.wasm.ts, whose default export is the module's bytes in any runtime. */
async function buildKernel(source) {
  let binary;
  const { error, stderr } = await asc.main([source, ...KERNEL_FLAGS, "--outFile", "kernel.wasm"], {
    writeFile(_name, contents) {
      binary = contents;
    },
  });
  if (error) throw new Error(`${source} does not compile:\n${stderr}`);
  const module = `export default new Uint8Array([${binary.join()}]) as Uint8Array<ArrayBuffer>;\n`;
  await writeFile(source.replace(/\.as\.ts$/, ".wasm.ts"), module);
}

for (const file of await readdir("src", { recursive: true })) {
  if (file.endsWith(".as.ts")) await buildKernel(join("src", file));
}

await rm("dist", { recursive: true, force: true });
// Bundled because Node spends about a millisecond on each module; split so that commands load lazily.
await build({
  entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts", worker: "src/judge/worker.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  packages: "external",
  format: "esm",
  platform: "node",
  target: "node20.19",
  logLevel: "warning",
});
execSync("tsc", { stdio: "inherit" });
