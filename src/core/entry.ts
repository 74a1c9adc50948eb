import type { GivenOptions } from "./options.ts";

/** A solver that the contest's own code supplies. Its parameters are checked and complete. */
export interface BuiltinProgram {
  readonly kind: "builtin";
  readonly name: string;
  readonly parameters: GivenOptions;
}

/** What the contest read from an entry file, such as a gene or a model. It must survive JSON. */
export interface DataProgram {
  readonly kind: "data";
  readonly data: unknown;
}

export interface CProgram {
  readonly kind: "c";
  /** The file's name without its folder, for the compiler's messages. */
  readonly file: string;
  readonly source: string;
}

/** A C program after compilation. */
export interface WasmProgram {
  readonly kind: "wasm";
  readonly hash: string;
  readonly bytes: Uint8Array;
}

/** A script or a project in any language, which speaks the protocol. */
export interface SourceProgram {
  readonly kind: "source";
  /** Each file in base64, by its path with `/` between folders. */
  readonly files: Readonly<Record<string, string>>;
  readonly build?: string;
  readonly run: string;
}

/** A source program after its build. */
export interface BuiltProgram {
  readonly kind: "built";
  /** Its folder as a tar archive. */
  readonly archive: Uint8Array;
  readonly run: string;
  readonly sandbox: boolean;
}

export interface ContainerProgram {
  readonly kind: "container";
  /** The image's id, which stays the same if its tag is moved; or the tag that `archive` gets. */
  readonly image: string;
  /** A `docker save` file, with its SHA-256. */
  readonly archive?: { readonly hash: string; readonly path: string };
}

/** Whatever connects to this port on the loopback address, such as a solver in a debugger. */
export interface PortProgram {
  readonly kind: "port";
  readonly port: number;
}

/** What `Host.converse` can start. */
export type ProtocolProgram = BuiltProgram | ContainerProgram | PortProgram;

/** Always plain data, so that it can travel to a worker. */
export type Program =
  BuiltinProgram | DataProgram | CProgram | WasmProgram | SourceProgram | ProtocolProgram;

export function speaksProtocol(program: Program): program is ProtocolProgram {
  return program.kind === "built" || program.kind === "container" || program.kind === "port";
}

export interface Entry {
  /** Unique within a run. */
  readonly name: string;
  readonly program: Program;
  /** What to type to enter it again. */
  readonly source?: string;
}
