import type { Random } from "../../../core/random.ts";
import { ACTION, childrenOf, conditionOf, effectOf, GOAL, NONE } from "../forest.ts";
import type { Rulebook } from "../rulebook.ts";
import { State } from "../state.ts";

// A step's row in the table of shortcuts: one or two ways on, each with these fields.
const NEED = 0;
const OTHER_NEED = 1;
const EFFECT = 2;
const MOVE = 3;
const FOLLOWING = 4;
const WAY = 5;
const ROW = 2 * WAY;

/** A move that reads one or two literals, writes one, and leaves its intention at a plain step. */
function wayOf(
  { forest, after, conditional }: Rulebook,
  action: number,
  plan = action,
): number[] | undefined {
  if (forest.kind[action] !== ACTION || after[action] < 0 || conditional[after[action]])
    return undefined;
  const needs = [...new Set([...conditionOf(forest, plan), ...conditionOf(forest, action)])];
  const effect = effectOf(forest, action);
  if (needs.length < 1 || needs.length > 2 || effect.length !== 1) return undefined;
  return [needs[0], needs[needs.length - 1], effect[0], action, after[action]];
}

/** A step with a single way has it twice. One whose `NEED` is `NONE` has no shortcut. */
function shortcutsOf(rulebook: Rulebook): Int32Array {
  const { forest, rules } = rulebook;
  const table = new Int32Array(ROW * forest.kind.length).fill(NONE);
  forest.kind.forEach((kind, step) => {
    // Only the competition's rules ever look back at which plans were tried.
    const plans = kind === GOAL && rules === "literature" ? childrenOf(forest, step) : [];
    const ways =
      kind === ACTION
        ? [wayOf(rulebook, step)]
        : plans.map((plan) =>
            forest.end[plan] > plan + 1 ? wayOf(rulebook, plan + 1, plan) : undefined,
          );
    const [first, second] = [ways[0], ways.at(-1)];
    if (first && second && ways.length <= 2) table.set([...first, ...second], ROW * step);
  });
  return table;
}

/** A position that can play itself out at random. Most steps take one row of a table. */
export class Rollout extends State {
  private readonly shortcuts: Int32Array;

  constructor(rulebook: Rulebook) {
    super(rulebook);
    this.shortcuts = shortcutsOf(rulebook);
  }

  /** Any intention that can move, and any of its moves, to the end. Returns the line's new length. */
  playOut(random: Random, line: Int32Array, from: number): number {
    const { shortcuts, truth, next, awake, watchers } = this;
    const fallsBack = this.rulebook.rules === "competition";
    let length = from;
    while (this.awakeCount > 0) {
      const bits = random.bits();
      const intention = awake[((bits >>> 1) * this.awakeCount * 2 ** -31) | 0];
      const row = ROW * next[intention];
      const need = shortcuts[row + NEED];
      if (need !== NONE) {
        const otherNeed = shortcuts[row + OTHER_NEED];
        const first = truth[need] & truth[otherNeed];
        const second =
          truth[shortcuts[row + WAY + NEED]] & truth[shortcuts[row + WAY + OTHER_NEED]];
        if ((first | second) === 1) {
          // The second way is taken if it alone is open, or on a coin, without a branch to mispredict.
          const way = row + WAY * (second & (bits | ~first));
          this.set(shortcuts[way + EFFECT]);
          next[intention] = shortcuts[way + FOLLOWING];
          line[length++] = shortcuts[way + MOVE];
          if (this.stirred !== 0) this.settle();
          continue;
        }
        if (!fallsBack) {
          watchers[shortcuts[row + truth[need]]] |= 1 << intention;
          watchers[shortcuts[row + WAY + truth[shortcuts[row + WAY + NEED]]]] |= 1 << intention;
          this.sleep(intention);
          continue;
        }
      }
      const count = this.findMoves(intention);
      if (count === 0) continue;
      const move = this.found[count === 1 ? 0 : random.below(count)];
      line[length++] = move;
      this.play(move);
      this.settle();
    }
    return length;
  }
}
