import { type Document, LineCounter, type ParsedNode, parseDocument } from "yaml";
import type { TextFile } from "../core/contest.ts";
import { InputError, type Place } from "../core/errors.ts";

const MOST_MEBIBYTES = 1;

export interface YamlFile {
  readonly document: Document.Parsed<ParsedNode>;
  readonly data: unknown;
  placeAt(offset: number): Place;
}

/** Every value stays text until whatever it is for parses it, so `no` and `1.10` are as typed. */
export function parseYaml({ path: file, text }: TextFile): YamlFile {
  if (text.length > MOST_MEBIBYTES * 2 ** 20) {
    throw new InputError(`a YAML file may have at most ${MOST_MEBIBYTES} MiB.`, { file });
  }
  const lineCounter = new LineCounter();
  const settings = {
    schema: "failsafe",
    merge: true,
    prettyErrors: false,
    logLevel: "error",
    lineCounter,
  } as const;
  const placeAt = (offset: number) => ({ file, line: lineCounter.linePos(offset).line });
  const invalid = ({ message }: Error, place: Place) =>
    new InputError(`this is not valid YAML: ${message}.`, place);
  try {
    // Text that is copied from a web page has no-break spaces, which YAML takes for letters.
    const document = parseDocument(text.replaceAll("\u00a0", " "), settings);
    const [fault] = document.errors;
    if (fault) throw invalid(fault, placeAt(fault.pos[0]));
    return { document, data: document.toJS(), placeAt };
  } catch (error) {
    // An alias that leads nowhere or multiplies, or nesting that overflows the stack.
    throw error instanceof InputError ? error : invalid(error as Error, { file });
  }
}
