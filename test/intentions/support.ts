import fc from "fast-check";
import contest from "../../src/contests/intentions/contest.ts";
import { readForest } from "../../src/contests/intentions/files/read-forest.ts";
import { builtinSolver, playScenario, rulebookOf } from "../../src/contests/intentions/library.ts";
import { resolveOptions } from "../../src/core/options.ts";
import { Random } from "../../src/core/random.ts";

export const RULES = ["competition", "literature"];
export const DOMAINS = ["synthetic", "logistics", "blocks", "lift"];
export const STILL = { "change-rate": 0, "late-goals": 0 };
export const NO_CLOCK = { cpuSeconds: () => 0, limitSeconds: 1 };

export const optionsOf = (given = {}) => resolveOptions(contest.options, given, "option");
export const generate = (given, seed = 1) =>
  contest.instances.generate(optionsOf(given), new Random(seed), 0);
export const read = (text) => readForest({ path: "f.xml", text });

export function play(
  { forest, scenario },
  name,
  { rules = "competition", seed = 1, ...parameters } = {},
) {
  const make = (briefing) => builtinSolver(name, briefing, new Random(seed), parameters);
  return playScenario(rulebookOf(forest, rules), scenario, make, NO_CLOCK);
}

/** "a !b" is the condition that a is true and b is false. */
const condition = (words) =>
  words
    .split(" ")
    .filter(Boolean)
    .map((word) => `(${word.replace("!", "")},${!word.startsWith("!")})`)
    .join(", ");

export const goal = (name, holds, ...plans) =>
  `<Goal name="${name}" goal-condition="${condition(holds)}">\n${plans.join("")}</Goal>\n`;
export const plan = (name, needs, ...steps) =>
  `<Plan name="${name}" precondition="${condition(needs)}">\n${steps.join("")}</Plan>\n`;
export const action = (name, needs, makes) =>
  `<Action name="${name}" precondition="${condition(needs)}" postcondition="${condition(makes)}"/>\n`;

export function xml(start, ...goals) {
  const literals = start
    .split(" ")
    .map(
      (word) =>
        `<Literal name="${word.replace("!", "")}" stochastic="true" initVal="${!word.startsWith("!")}"/>`,
    );
  return `<Forest>\n<Environment>${literals.join("")}</Environment>\n${goals.join("")}</Forest>\n`;
}

const words = (maxLength) =>
  fc
    .array(fc.constantFrom("a", "b", "c", "d", "!a", "!b", "!c", "!d"), { maxLength })
    .map((all) => all.join(" "));

function anyGoal(depth) {
  const anyAction = fc.tuple(words(1), words(2)).map((parts) => action("x", ...parts));
  const step = depth === 0 ? anyAction : fc.oneof(anyAction, anyGoal(depth - 1));
  const anyPlan = fc
    .tuple(words(1), fc.array(step, { maxLength: 3 }))
    .map(([needs, steps]) => plan("x", needs, ...steps));
  return fc
    .tuple(words(2), fc.array(anyPlan, { maxLength: 3 }))
    .map(([holds, plans]) => goal("x", holds, ...plans));
}

/** Forests of every legal shape: empty plans, goals without conditions, contradictions. */
export const anyXml = (depth, maxLength) =>
  fc
    .array(anyGoal(depth), { minLength: 1, maxLength, size: "max" })
    .map((goals) => xml("a !b c !d", ...goals));
