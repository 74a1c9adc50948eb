// Builds dist/: AssemblyScript kernels first, then the bundles, then the type declarations.
import { execSync } from "node:child_process";
import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join } from "node:path";
import asc from "assemblyscript/asc";
import { build } from "rolldown";

const KERNEL_FLAGS = [
  "-O3",
  "--noAssert",
  "--runtime",
  "stub",
  "--enable",
  "simd",
  "--use",
  "abort=",
  "--exportTable",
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

/** The notices of the packages in a bundle, which travel with it. */
async function licences({ moduleIds }) {
  const folders = new Set(
    moduleIds.flatMap((id) => /^.*node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/.exec(id)?.[0] ?? []),
  );
  const notices = [];
  for (const folder of [...folders].sort()) {
    const { name, license, author } = JSON.parse(
      await readFile(join(folder, "package.json"), "utf8"),
    );
    const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file
      ? await readFile(join(folder, file), "utf8")
      : `${license} licence, ${author?.name ?? author}`;
    notices.push(`${name}\n${text.trim()}`);
  }
  if (notices.length === 0) return "";
  return `/* This script includes:\n\n${notices.join("\n\n").replaceAll("*/", "* /")}\n*/`;
}

for (const file of await readdir("src", { recursive: true })) {
  if (file.endsWith(".as.ts")) await buildKernel(join("src", file));
}

await rm("dist", { recursive: true, force: true });

// Every run loads these, and finding their many files would cost more than a small run does.
const INLINED =
  /^(commander|@exodus\/bytes|papaparse|fastest-levenshtein|env-paths|is-safe-filename)(\/|$)/;
const forNode = {
  external: (id) =>
    !id.startsWith(".") && !id.startsWith("#") && !isAbsolute(id) && !INLINED.test(id),
  platform: "node",
  transform: { target: "node20.19" },
};

// The command line starts as CommonJS, so that --help does not wait for Node's module loader.
const commands = {};
const commandsApart = {
  name: "commands-apart",
  resolveDynamicImport(id, importer) {
    const name = `cli-${basename(id, ".ts")}`;
    commands[name] = join(dirname(importer), id);
    return { id: `./${name}.js`, external: true };
  },
};
await build({
  ...forNode,
  input: "src/cli/main.ts",
  plugins: [commandsApart],
  makeAbsoluteExternalsRelative: false,
  output: { file: "dist/cli.cjs", format: "cjs", postFooter: licences },
});
// Bundled because Node spends about a millisecond on each module; split so that commands load lazily.
// Rolldown keeps top-level `const`, which V8 folds into hot loops; esbuild turns it into `var`.
await build({
  input: {
    index: "src/index.ts",
    ...commands,
    worker: "src/judge/worker.ts",
    "host-judge": "src/host/work/judging.ts",
    "host-clerk": "src/host/work/clerk.ts",
    reaper: "src/entries/programs/launch/reaper.ts",
    bridge: "src/bridge/main.ts",
  },
  ...forNode,
  output: { dir: "dist", format: "esm", postFooter: licences },
});
// The viewer's page is one script, with every contest's rules and drawing, so that it works offline.
await build({
  input: "src/web/main.tsx",
  // No replay loads the protocol's schemas, whose validator would be a third of the script.
  external: /\/messages\.ts$/,
  platform: "browser",
  transform: { target: "es2023" },
  output: {
    file: "dist/web/page.js",
    format: "iife",
    codeSplitting: false,
    minify: true,
    postBanner: licences,
  },
});
await copyFile("src/web/page.css", "dist/web/page.css");
await copyFile("src/host/pages/portal.css", "dist/web/portal.css");
execSync("tsc", { stdio: "inherit" });
