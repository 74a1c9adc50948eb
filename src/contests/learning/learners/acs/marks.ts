import type { Rule } from "./rule.ts";

/** A feature with more codes than this shares bits between them. */
const MOST_BITS = 1024;

/**
 * Reads and writes marks: the codes at which a rule anticipated wrongly, for the features that were
 * wildcards when it first did. A mark holds a count for each feature, and then a bit for each code.
 */
export class Marks {
  private readonly firstWords: Int32Array;
  private readonly empty: number[];

  constructor(bins: readonly number[]) {
    this.empty = bins.map(() => 0);
    this.firstWords = Int32Array.from(bins, (codes) => {
      const first = this.empty.length;
      for (let bit = 0; bit < Math.min(codes, MOST_BITS); bit += 32) this.empty.push(0);
      return first;
    });
  }

  add(rule: Rule, codes: Int32Array): void {
    const isFirst = rule.mark === undefined;
    for (let i = 0; i < codes.length; i++) {
      if (isFirst ? !rule.isWild(rule.condition, i) : rule.mark?.[i] === 0) continue;
      rule.mark ??= this.empty.slice();
      if (this.has(rule.mark, i, codes[i])) continue;
      rule.mark[i]++;
      rule.mark[this.wordOf(i, codes[i])] |= 1 << (codes[i] & 31);
    }
  }

  has(mark: readonly number[], feature: number, code: number): boolean {
    return (mark[this.wordOf(feature, code)] & (1 << (code & 31))) !== 0;
  }

  private wordOf(feature: number, code: number): number {
    return this.firstWords[feature] + ((code & (MOST_BITS - 1)) >> 5);
  }
}
