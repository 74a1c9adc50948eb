import type { Panel } from "./drawing/picture.ts";

export type Block =
  | { readonly heading: string }
  | { readonly text: string }
  /** Set in a fixed-width font, with its line breaks kept. */
  | { readonly code: string }
  | { readonly table: readonly (readonly [name: string, meaning: string])[] }
  | { readonly charts: readonly Panel[] };

/** A document that `train` sets as a PDF. Its text is ASCII. */
export interface Paper {
  readonly title: string;
  readonly blocks: readonly Block[];
}
