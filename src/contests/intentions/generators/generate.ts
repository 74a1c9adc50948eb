import { InputError, plural } from "../../../core/errors.ts";
import type { Random } from "../../../core/random.ts";
import type { Forest } from "../forest.ts";
import { ForestBuilder } from "../forest-builder.ts";
import type { Options } from "../options.ts";
import { addBlocks } from "./blocks.ts";
import { addSynthetic } from "./synthetic.ts";
import { addLift, addLogistics } from "./transport.ts";

/** About 200 MB of XML. */
const MOST_NODES = 1_500_000;

const DOMAINS = {
  synthetic: { add: addSynthetic, sizes: "depth, subgoals, plans, actions" },
  logistics: { add: addLogistics, sizes: "stops, shortcuts, capacity" },
  blocks: { add: addBlocks, sizes: "blocks, height" },
  lift: { add: addLift, sizes: "floors, capacity" },
};

export function generateForest(options: Options, random: Random): Forest {
  const { add, sizes } = DOMAINS[options.domain];
  const builder = new ForestBuilder(MOST_NODES, () => {
    const limit = plural(MOST_NODES, "node");
    return new InputError(`this forest would have over ${limit}. Lower ${sizes} or trees.`);
  });
  add(builder, options, random);
  return builder.build();
}
