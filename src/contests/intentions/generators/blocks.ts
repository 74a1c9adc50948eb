import { InputError } from "../../../core/errors.ts";
import type { Random } from "../../../core/random.ts";
import type { ForestBuilder } from "../forest-builder.ts";
import type { Options } from "../options.ts";

/** Blocks World: each tree builds one tower, from any arrangement of the shared blocks. */
export function addBlocks(builder: ForestBuilder, options: Options, random: Random): void {
  const { height } = options;
  if (height > options.blocks) {
    throw new InputError(
      `a tower of height ${height} needs more than ${options.blocks} blocks. Lower height or raise blocks.`,
    );
  }
  const blocks = [...Array(options.blocks).keys()];
  const table = blocks.length;
  const supports = [...blocks, table];
  const label = (support: number) => (support === table ? "Table" : support);

  const order = [...blocks];
  random.shuffle(order);
  const startsOn: number[] = [];
  order.forEach((block, index) => {
    startsOn[block] = index > 0 && random.chance(0.5) ? order[index - 1] : table;
  });
  const clear = blocks.map((block) => builder.declare(`Clear${block}`, !startsOn.includes(block)));
  const on = blocks.map((block) => {
    const literals: number[] = [];
    for (const support of supports) {
      if (support === block) continue;
      literals[support] = builder.declare(
        `On${block}-${label(support)}`,
        startsOn[block] === support,
      );
    }
    return literals;
  });
  /** The table always has room, so it has no variable. */
  const clearOf = (support: number) => (support === table ? [] : [clear[support]]);

  function moving(block: number, from: number, to: number) {
    const name = `Move${block}From${label(from)}To${label(to)}`;
    const needs = [on[block][from], clear[block], ...clearOf(to)];
    const covered = clearOf(to).map((literal) => literal ^ 1);
    return [
      name,
      needs,
      [on[block][from] ^ 1, on[block][to], ...clearOf(from), ...covered],
    ] as const;
  }

  /** The literature's rules skip no goal, so one that already holds needs a plan too. */
  function addGoal(name: string, condition: number, addPlans: () => void): void {
    builder.goal(name, [condition], () => {
      builder.actionPlan(`Keep${name}`, [condition], []);
      addPlans();
    });
  }

  /** `candidates` are the blocks that could be above this one. */
  function addClear(block: number, candidates: number[]): void {
    addGoal(`Clear${block}`, clear[block], () => {
      for (const top of candidates) {
        builder.plan(`Take${top}Off${block}`, [on[top][block]], () => {
          addClear(
            top,
            candidates.filter((other) => other !== top),
          );
          builder.action(...moving(top, block, table));
        });
      }
    });
  }

  function addPlace(block: number, support: number): void {
    const name = `${block}On${label(support)}`;
    addGoal(`Place${name}`, on[block][support], () => {
      builder.plan(`ClearAndPut${name}`, [on[block][support] ^ 1], () => {
        for (const needed of support === table ? [block] : [block, support]) {
          addClear(
            needed,
            blocks.filter((other) => other !== needed),
          );
        }
        builder.goal(`Put${name}`, [on[block][support]], () => {
          for (const from of supports) {
            if (from !== block && from !== support)
              builder.actionPlan(...moving(block, from, support));
          }
        });
      });
    });
  }

  for (let index = 0; index < options.trees; index++) {
    random.shuffle(order);
    const tower = order.slice(0, height).map((block, level) => [block, order[level - 1] ?? table]);
    const name = `Tower${order.slice(0, height).reverse().join("-")}`;
    builder.goal(
      name,
      tower.map(([block, support]) => on[block][support]),
      () => {
        builder.plan(`Build${name}`, [], () => {
          for (const [block, support] of tower) addPlace(block, support);
        });
      },
    );
  }
}
