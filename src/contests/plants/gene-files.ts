import type { Notify, TextFile } from "../../core/contest.ts";
import { InputError, type Place, quote } from "../../core/errors.ts";
import { type Gene, isGene, kindOf, parseGene, WHAT_A_GENE_IS } from "./gene.ts";
import { isCsv, type Row, rowsOf } from "./gene-rows.ts";
import { GENE_LENGTH } from "./plant.ts";

interface NamedGene {
  readonly name?: string;
  readonly data: Gene;
}

export const MOST_SUBMISSIONS = 4;
const GENE_HEADING = /^(genes?|genome|sequence)$/i;
const NAME_HEADING = /name|entry|entrant/i;
const KIND_HEADING = /^(kind|type|division|category)$/i;

/** True also of what was plainly meant as a gene, which must be refused and never skipped. */
function resemblesGene(word: string): boolean {
  const letters = word.replace(/[^UDLRS]/gi, "").length;
  const isMostlyLetters = letters >= 3 && letters >= 0.75 * word.length;
  return isMostlyLetters || (word.length === GENE_LENGTH && /^\w+$/.test(word));
}

/** Under a header, columns may come in any order and others are ignored. */
function readTable(file: TextFile, header: Row, rows: readonly Row[]): [NamedGene, Place][] {
  const column = (heading: RegExp) => header.cells.findIndex((cell) => heading.test(cell));
  const gene = column(GENE_HEADING);
  const kind = column(KIND_HEADING) >= 0 ? column(KIND_HEADING) : header.cells.length;
  const name = column(NAME_HEADING) >= 0 ? column(NAME_HEADING) : gene - 1;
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
  const nameText = () => name.map((word) => word.text).join(" ");
  const lacksGene = () =>
    new InputError(`${quote(nameText())} has no gene. ${WHAT_A_GENE_IS}`, {
      file: file.path,
      line: name[0].line,
    });
  for (let i = 0; i < words.length; i++) {
    const { text, line } = words[i];
    const [next, afterNext] = words.slice(i + 1, i + 3);
    // A name may resemble a gene, as "Ursulus" does. What follows it tells which it is.
    const isNameOfNext =
      next &&
      (name.length === 0
        ? resemblesGene(next.text)
        : next.line === line && !isGene(text) && isGene(next.text));
    if (!resemblesGene(text) || isNameOfNext) {
      if (name.length > 0 && name[0].line !== line) throw lacksGene();
      name.push(words[i]);
      continue;
    }
    const endsLine = next?.line === line && afterNext?.line !== line;
    const kind = kindOf(next?.text) || endsLine ? words[++i].text : undefined;
    const place = { file: file.path, line };
    genes.push([{ name: nameText() || undefined, data: parseGene(text, kind, place) }, place]);
    name = [];
  }
  if (name.length > 0) throw lacksGene();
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

/** Reads as a phrase, where a name that lacks its gene or has a bad one would not. */
function isTitle({ cells }: Row): boolean {
  const words = cells.join(" ").split(/\s+/).filter(Boolean);
  const isPhrase =
    words.length > 2 || (/\s|^sep=/.test(cells[0]) && cells.filter(Boolean).length === 1);
  return isPhrase && !words.some(resemblesGene) && !words.some(kindOf);
}

function isHeader({ cells }: Row): boolean {
  return cells.length > 1 && cells.some((cell) => GENE_HEADING.test(cell));
}

export function readGenes(file: TextFile, notify: Notify): NamedGene[] {
  const rows = rowsOf(file);
  const firstGene = rows.findIndex(({ cells }) => cells.some(isGene));
  const above = firstGene < 0 ? rows : rows.slice(0, firstGene);
  const header = above.findLastIndex(isHeader);
  // Above a gene on a line of its own stands its name, however much that reads like a title.
  const mayHaveTitle = header < 0 && rows[firstGene]?.cells.filter(Boolean).length > 1;
  const titles = mayHaveTitle && above.every(isTitle) ? above : [];
  for (const { line } of titles)
    notify(`${file.path}:${line}: this line has no gene, so it is taken as a title.`);
  const body = rows.slice(header + 1 + titles.length);
  const genes =
    header >= 0 && isCsv(file) ? readTable(file, rows[header], body) : readSequence(file, body);
  if (genes.length === 0) throw new InputError("there is no gene in it.", { file: file.path });
  return lastSubmissions(genes, notify);
}
