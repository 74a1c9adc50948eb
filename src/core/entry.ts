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

/** Always plain data, so that it can travel to a worker. */
export type Program = BuiltinProgram | DataProgram | CProgram | WasmProgram;

export interface Entry {
  /** Unique within a run. */
  readonly name: string;
  readonly program: Program;
}
