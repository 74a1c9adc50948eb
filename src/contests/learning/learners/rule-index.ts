/** A list that is refilled at every step, and so keeps its storage. */
export class RuleSet<Rule> {
  readonly rules: Rule[] = [];
  size = 0;

  add(rule: Rule): void {
    this.rules[this.size++] = rule;
  }

  /** The last rule takes its place. */
  removeAt(index: number): void {
    this.rules[index] = this.rules[--this.size];
  }
}

export interface Indexed {
  /** The lowest and highest code that each feature may have, in turn. Fixed while it is indexed. */
  readonly condition: readonly number[];
  /** Its place in the index, or -1. */
  slot: number;
}

/** A feature with more codes than this shares rows between them, and its matches are checked. */
const MOST_ROWS = 1024;

function holds(condition: readonly number[], codes: Int32Array): boolean {
  for (let i = 0; i < codes.length; i++) {
    if (codes[i] < condition[2 * i] || codes[i] > condition[2 * i + 1]) return false;
  }
  return true;
}

/**
 * A population that finds its matching rules 32 at a time. Each code of each feature has a row with
 * a bit for every rule that accepts it, so the match set is the AND of one row a feature.
 */
export class RuleIndex<Rule extends Indexed> {
  size = 0;
  /** Rises whenever a rule comes or goes. While it stands, a match set stays good. */
  revision = 0;
  private readonly slots: (Rule | undefined)[] = [];
  private readonly freeSlots: number[] = [];
  private readonly bins: readonly number[];
  private readonly firstRows: Int32Array;
  private readonly rowCount: number;
  private readonly sharesRows: boolean;
  private readonly offsets: Int32Array;
  private wordsPerRow = 4;
  private words: Int32Array;

  constructor(bins: readonly number[]) {
    let rows = 0;
    this.bins = bins;
    this.firstRows = Int32Array.from(bins, (codes) => {
      rows += Math.min(codes, MOST_ROWS);
      return rows - Math.min(codes, MOST_ROWS);
    });
    this.rowCount = rows;
    this.sharesRows = bins.some((codes) => codes > MOST_ROWS);
    this.offsets = new Int32Array(bins.length);
    this.words = new Int32Array(rows * this.wordsPerRow);
  }

  all(): Rule[] {
    return this.slots.filter((rule) => rule !== undefined);
  }

  add(rule: Rule): void {
    rule.slot = this.freeSlots.pop() ?? this.slots.length;
    if (rule.slot === 32 * this.wordsPerRow) this.widen();
    this.slots[rule.slot] = rule;
    this.size++;
    this.toggle(rule);
  }

  remove(rule: Rule): void {
    this.toggle(rule);
    this.slots[rule.slot] = undefined;
    this.freeSlots.push(rule.slot);
    this.size--;
    rule.slot = -1;
  }

  match(codes: Int32Array, into: RuleSet<Rule>): void {
    const { offsets, firstRows, words, wordsPerRow, slots, sharesRows } = this;
    for (let i = 0; i < offsets.length; i++) {
      offsets[i] = (firstRows[i] + (codes[i] & (MOST_ROWS - 1))) * wordsPerRow;
    }
    into.size = 0;
    const usedWords = (slots.length + 31) >> 5;
    for (let word = 0; word < usedWords; word++) {
      let bits = words[offsets[0] + word];
      for (let i = 1; i < offsets.length; i++) bits &= words[offsets[i] + word];
      while (bits !== 0) {
        const lowest = bits & -bits;
        bits ^= lowest;
        const rule = slots[32 * word + 31 - Math.clz32(lowest)] as Rule;
        if (!sharesRows || holds(rule.condition, codes)) into.add(rule);
      }
    }
  }

  private toggle({ condition, slot }: Rule): void {
    const { bins, firstRows, words, wordsPerRow } = this;
    const bit = 1 << (slot & 31);
    this.revision++;
    for (let i = 0; i < bins.length; i++) {
      const low = condition[2 * i];
      const high = Math.min(condition[2 * i + 1], bins[i] - 1, low + MOST_ROWS - 1);
      const first = firstRows[i] * wordsPerRow + (slot >> 5);
      for (let code = low; code <= high; code++) {
        words[first + (code & (MOST_ROWS - 1)) * wordsPerRow] ^= bit;
      }
    }
  }

  private widen(): void {
    const { words, wordsPerRow: width } = this;
    // Odd, so that one word of different rows does not always fall in the same cache set.
    this.wordsPerRow = 2 * width + 1;
    this.words = new Int32Array(this.rowCount * this.wordsPerRow);
    for (let row = 0; row < this.rowCount; row++) {
      this.words.set(words.subarray(row * width, (row + 1) * width), row * this.wordsPerRow);
    }
  }
}
