import { InputError, type Place, plural, quote } from "../../core/errors.ts";
import { GENE_LENGTH } from "./plant.ts";

export const KINDS = ["evolved", "designed"] as const;
export const WHAT_A_GENE_IS = `A gene is ${GENE_LENGTH} letters of U, D, L, R and S.`;

export interface Gene {
  readonly letters: string;
  readonly kind?: (typeof KINDS)[number];
}

export function isGene(word: string): boolean {
  return word.length === GENE_LENGTH && /^[UDLRS]+$/i.test(word);
}

export function kindOf(word: string | undefined): Gene["kind"] {
  return KINDS.find((kind) => kind === word?.toLowerCase());
}

export function parseGene(letters: string, kind?: string, place?: Place): Gene {
  if (!isGene(letters)) {
    const stray = /[^UDLRSudlrs]/u.exec(letters);
    const cause = stray
      ? `has ${quote(stray[0])} as letter ${stray.index + 1}`
      : `has ${plural(letters.length, "letter")}`;
    throw new InputError(`the gene ${quote(letters)} ${cause}. ${WHAT_A_GENE_IS}`, place);
  }
  if (kind && !kindOf(kind)) {
    throw new InputError(`the kind ${quote(kind)} is neither evolved nor designed.`, place);
  }
  return { letters: letters.toUpperCase(), ...(kind && { kind: kindOf(kind) }) };
}
