import { createHash } from "node:crypto";
import { serialize } from "node:v8";
import type { Tasks } from "../executor.ts";
import type { Job } from "../job.ts";
import { archivesOf, type Order } from "./wire.ts";

/** A task's input with its bulk taken out, and that bulk by hash: bytes, or the path of a file. */
export interface Parcel {
  readonly input: Order["input"];
  readonly blobs: ReadonlyMap<string, Buffer | string>;
}

interface Packed {
  readonly hash: string;
  readonly bytes: Buffer;
}

/** Entries and instances recur in job after job, so each is serialised and hashed once. */
const packed = new WeakMap<object, Packed & { readonly parts: readonly object[] }>();

function pack(value: object, parts: readonly object[] = [value]): Packed {
  const known = packed.get(parts[0]);
  if (known?.parts.length === parts.length && parts.every((part, i) => part === known.parts[i]))
    return known;
  const bytes = serialize(value);
  const fresh = { hash: createHash("sha256").update(bytes).digest("hex"), bytes, parts };
  packed.set(parts[0], fresh);
  return fresh;
}

export function parcelOf(task: keyof Tasks, input: object): Parcel {
  const blobs = new Map<string, Buffer | string>();
  const keep = ({ hash, bytes }: Packed) => {
    blobs.set(hash, bytes);
    return hash;
  };
  if (task !== "play") return { input: keep(pack(input)), blobs };
  const jobs = (input as Job[]).map(({ programs, instance, ...job }) => {
    for (const { hash, path } of archivesOf(programs)) blobs.set(hash, path);
    const slim = instance && "data" in instance ? keep(pack(instance)) : instance;
    return { ...job, programs: keep(pack(programs, programs)), instance: slim };
  });
  return { input: jobs, blobs };
}
