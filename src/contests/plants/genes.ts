import Papa from "papaparse";
import type { Notify, TextFile } from "../../core/contest.ts";
import { InputError, type Place, plural, quote } from "../../core/errors.ts";
import { GENE_LENGTH } from "./plant.ts";

export const KINDS = ["evolved", "designed"] as const;

export interface Gene {
  readonly letters: string;
  readonly kind?: (typeof KINDS)[number];
}

interface NamedGene {
  readonly name?: string;
  readonly data: Gene;
}

interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

const MOST_SUBMISSIONS = 4;
const GENE = new RegExp(`^[UDLRS]{${GENE_LENGTH}}$`, "i");
const GENE_HEADING = /^(genes?|genome|sequence)$/i;
const NAME_HEADING = /name|entry|entrant/i;
const KIND_HEADING = /^(kind|type|division|category)$/i;

/** True for a gene and for what was plainly meant as one, which must be refused, never skipped. */
function looksLikeGene(word: string): boolean {
  const letters = word.replace(/[^UDLRS]/gi, "").length;
  return letters >= GENE_LENGTH / 4 && letters >= 0.7 * word.length;
}

function kindOf(word: string | undefined): Gene["kind"] {
  return KINDS.find((kind) => kind === word?.toLowerCase());
}

function parseGene(letters: string, kind: string | undefined, place: Place): Gene {
  if (!GENE.test(letters)) {
    const stray = /[^UDLRS]/iu.exec(letters);
    const cause = stray
      ? `has ${quote(stray[0])} as letter ${stray.index + 1}`
      : `has ${plural(letters.length, "letter")}`;
    const remedy = `A gene is ${GENE_LENGTH} letters of U, D, L, R and S.`;
    throw new InputError(`the gene ${quote(letters)} ${cause}. ${remedy}`, place);
  }
  if (kind && !kindOf(kind)) {
    throw new InputError(`the kind ${quote(kind)} is neither evolved nor designed.`, place);
  }
  return { letters: letters.toUpperCase(), ...(kind && { kind: kindOf(kind) }) };
}

function rowsOf(file: TextFile): Row[] {
  const rows: Row[] = [];
  const add = (line: number, cells: string[]) => {
    const trimmed = cells.map((cell) => cell.trim());
    const isComment = /^#(\s|$)/.test(trimmed[0]);
    if (!isComment && trimmed.some(Boolean)) rows.push({ line, cells: trimmed });
  };
  if (!/\.csv$/i.test(file.path)) {
    for (const [i, text] of file.text.split("\n").entries()) add(i + 1, text.trim().split(/\s+/));
    return rows;
  }
  // Whatever stands beside the first gene is the separator; a title would mislead a count.
  const beside = /([,;\t|])[" ]*[UDLRS]{10,}|[UDLRS]{10,}[" ]*([,;\t|])/i.exec(file.text);
  let line = 1;
  Papa.parse<string[]>(file.text, {
    delimiter: beside?.[1] ?? beside?.[2] ?? ",",
    step({ data, errors }) {
      if (errors[0]) throw new InputError(`${errors[0].message}.`, { file: file.path, line });
      add(line, data);
      line += data.join("").split("\n").length;
    },
  });
  return rows;
}

/** Under a header, columns may come in any order and others are ignored. */
function readTable(file: TextFile, header: Row, rows: readonly Row[]): [NamedGene, Place][] {
  const [name, gene, kind] = [NAME_HEADING, GENE_HEADING, KIND_HEADING].map((heading) =>
    header.cells.findIndex((cell) => heading.test(cell)),
  );
  return rows.map(({ line, cells }) => {
    const place = { file: file.path, line };
    const data = parseGene(cells[gene] ?? "", cells[kind], place);
    return [{ name: cells[name] || undefined, data }, place];
  });
}

/** Reads name, gene, kind, name, gene, … in which a line break is one more separator. */
function readSequence(file: TextFile, rows: readonly Row[]): [NamedGene, Place][] {
  const words = rows.flatMap(({ line, cells }) =>
    cells.filter(Boolean).map((text) => ({ text, line })),
  );
  const genes: [NamedGene, Place][] = [];
  let name: typeof words = [];
  const refuseLoneName = () => {
    const text = name.filter(({ line }) => line === name[0].line).map((word) => word.text);
    const remedy = `Write a name, then ${GENE_LENGTH} letters of U, D, L, R and S, then evolved, designed or nothing.`;
    const place = { file: file.path, line: name[0].line };
    throw new InputError(`${quote(text.join(" "))} has no gene. ${remedy}`, place);
  };
  for (let i = 0; i < words.length; i++) {
    const { text, line } = words[i];
    const rest = words.slice(i + 1, i + 3).filter((word) => word.line === line);
    // A name may itself look like a gene, as "Ursulus" does, if a real gene follows it.
    const isName = !GENE.test(text) && rest.some((word) => GENE.test(word.text));
    if (
      isName ||
      !looksLikeGene(text) ||
      (name.length === 0 && rest.some((word) => looksLikeGene(word.text)))
    ) {
      if (name.length > 0 && name[0].line !== line) refuseLoneName();
      name.push(words[i]);
      continue;
    }
    const place = { file: file.path, line };
    const hasKind =
      kindOf(words[i + 1]?.text) || (rest.length === 1 && !looksLikeGene(rest[0].text));
    const data = parseGene(text, hasKind ? words[++i].text : undefined, place);
    genes.push([{ name: name.map((word) => word.text).join(" ") || undefined, data }, place]);
    name = [];
  }
  if (name.length > 0) refuseLoneName();
  return genes;
}

/** Applies the rule that an entrant's last submission counts. */
function lastSubmissions(genes: readonly [NamedGene, Place][], notify: Notify): NamedGene[] {
  const byName = new Map<string | undefined, NamedGene[]>();
  for (const [gene, place] of genes) {
    if (gene.name === undefined && genes.length > 1) {
      throw new InputError("this gene has no name. Write the name before it.", place);
    }
    if (gene.name?.includes("\uFFFD")) {
      throw new InputError("this name is not readable. Save the file as UTF-8.", place);
    }
    const submissions = [...(byName.get(gene.name) ?? []), gene];
    byName.set(gene.name, submissions);
    const who = quote(gene.name ?? "");
    if (submissions.length > MOST_SUBMISSIONS) {
      throw new InputError(`${who} may submit only ${MOST_SUBMISSIONS} times.`, place);
    }
    if (submissions.length > 1) {
      notify(`${place.file}:${place.line}: this gene replaces the earlier one of ${who}.`);
    }
  }
  return [...byName.values()].map((submissions) => submissions[submissions.length - 1]);
}

export function readGenes(file: TextFile, notify: Notify): NamedGene[] {
  const rows = rowsOf(file);
  const firstGene = rows.findIndex(({ cells }) => cells.some(looksLikeGene));
  const header = rows
    .slice(0, Math.max(firstGene, 0))
    .findLastIndex(({ cells }) => cells.some((cell) => GENE_HEADING.test(cell)));
  const body = rows.slice(header + 1);
  const isTable = header >= 0 && /\.csv$/i.test(file.path);
  const genes = isTable ? readTable(file, rows[header], body) : readSequence(file, body);
  if (genes.length === 0) throw new InputError("there is no gene in it.", { file: file.path });
  return lastSubmissions(genes, notify);
}
