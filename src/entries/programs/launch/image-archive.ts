// Loads a stranger's `docker save` archive under a name of ours.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { posix } from "node:path";
import { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { createTarDecoder, createTarPacker, type TarPackController } from "modern-tar";
import { z } from "zod";
import { InputError } from "../../../core/errors.ts";
import { Fault } from "../../../core/protocol.ts";
import { askEngine, engine } from "./engine.ts";

const MOST_GIB = 8;
const LONGEST_MANIFEST = 2 ** 20;
/** These carry the archive's own tags, which would replace those of the machine's images. */
const TAG_FILES = /^(repositories|index\.json|oci-layout)$/;
const GZIP = "1f8b";
/** zstd, xz and bzip2, whose expansion we cannot count. */
const OTHER_COMPRESSION = /^(28b52ffd|fd377a58|425a68|5.2a4d18)/;

const manifestSchema = z.tuple([z.object({ Config: z.string(), Layers: z.array(z.string()) })]);

const refusal = (cause: string) =>
  new Fault(
    "compile-error",
    `${cause}. Make the archive with \`docker save IMAGE -o entry.tar\`, of one image`,
  );

/** Counts what an archive and the layers inside it expand to. */
class Meter {
  private bytes = 0;

  count(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes > MOST_GIB * 2 ** 30)
      throw new Fault("compile-error", `the image expands to over ${MOST_GIB} GiB`);
  }

  /** Passes a member on unchanged. */
  async *member(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let start = "";
    const held: Uint8Array[] = [];
    const chunks = body[Symbol.asyncIterator]();
    // A member's first chunk may be too short to show what it is.
    for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
      held.push(next.value);
      start = Buffer.concat(held).toString("hex", 0, 4);
      if (start.length === 8) break;
    }
    if (OTHER_COMPRESSION.test(start)) throw refusal("a layer is compressed, and not with gzip");
    const inflater = start.startsWith(GZIP) ? createGunzip() : undefined;
    inflater?.on("data", (bytes: Buffer) => {
      this.bytes += bytes.length;
    });
    inflater?.on("error", () => {});
    for (const source of [held, { [Symbol.asyncIterator]: () => chunks }]) {
      for await (const chunk of source) {
        if (inflater?.errored) throw inflater.errored;
        if (inflater && !inflater.write(chunk)) await once(inflater, "drain");
        this.count(chunk.length);
        yield chunk;
      }
    }
  }
}

async function retag(path: string, tag: string, packer: TarPackController): Promise<void> {
  const [head] = await createReadStream(path, { end: 1 }).toArray();
  const file = Readable.toWeb(createReadStream(path)) as ReadableStream;
  const tar =
    head?.toString("hex") === GZIP ? file.pipeThrough(new DecompressionStream("gzip")) : file;
  const meter = new Meter();
  let manifest: unknown;
  for await (const { header, body } of tar.pipeThrough(createTarDecoder())) {
    const name = posix.normalize(`/${header.name}`).slice(1);
    meter.count(512);
    if (name === "manifest.json" && header.size < LONGEST_MANIFEST)
      manifest = await new Response(body).json();
    else if (name === "manifest.json" || TAG_FILES.test(name)) await body.cancel();
    else
      await pipeline(
        meter.member(body),
        Writable.fromWeb(packer.add({ ...header, name: name || "." })),
      );
  }
  const parsed = manifestSchema.safeParse(manifest);
  if (!parsed.success) throw refusal("the archive does not hold exactly one image");
  const bytes = Buffer.from(JSON.stringify([{ ...parsed.data[0], RepoTags: [tag] }]));
  await pipeline(
    [bytes],
    Writable.fromWeb(packer.add({ name: "manifest.json", size: bytes.length, type: "file" })),
  );
  packer.finalize();
}

/** Loads the archive as `tag`, unless the engine has that already. */
export async function loadImage(path: string, tag: string): Promise<void> {
  if (await askEngine("image", "inspect", "--format", "{{.Id}}", tag)) return;
  const [program, ...flags] = await engine();
  const child = spawn(program, [...flags, "load", "--quiet"], {
    stdio: ["pipe", "ignore", "pipe"],
  });
  const ending = Promise.all([text(child.stderr), once(child, "exit")]);
  const { readable, controller } = createTarPacker();
  try {
    await Promise.all([retag(path, tag, controller), pipeline(readable, child.stdin)]);
  } catch (error) {
    child.kill("SIGKILL");
    await ending;
    // A file that cannot be opened is the machine's fault; one that cannot be understood is the entry's.
    if (error instanceof Fault || (error as NodeJS.ErrnoException).path) throw error;
    throw refusal(`the archive cannot be read (${(error as Error).message})`);
  }
  const [complaint, [status]] = await ending;
  if (status === 0) return;
  const last = complaint.trim().split("\n").at(-1) ?? "";
  if (/no space left/i.test(complaint))
    throw new InputError(`${program} cannot load an image: ${last}`);
  throw refusal(`${program} cannot load it (${last})`);
}
