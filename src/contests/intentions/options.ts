import { choice, integer, type Option, type OptionsOf, real } from "../../core/options.ts";
import { MEMORY_LIMIT } from "../../core/protocol.ts";
import { RULE_SETS } from "./rulebook.ts";

const SHARE = { min: 0, max: 1 };

/** A rate whose default depends on where the instance comes from. */
function rate(help: string): Option<number | "auto"> {
  const { expected, parse } = real(0, SHARE, help);
  return {
    help,
    default: "auto",
    expected: `auto or ${expected}`,
    parse: (text) => (text.toLowerCase() === "auto" ? "auto" : parse(text)),
  };
}

export const OPTIONS = {
  rules: choice(RULE_SETS, "literature has no skipping, goal checks or fallback to other plans"),
  "time-limit": real(60, { min: 0.001, max: 86_400 }, "CPU seconds an instance"),
  "memory-limit": MEMORY_LIMIT,
  "change-rate": rate(
    "chance a tick that a stochastic variable is redrawn; auto is the scenario's, or 0.01",
  ),
  "late-goals": rate(
    "share of goals that arrive in play; auto is the scenario's, 0.3 if generated, or 0",
  ),
  domain: choice(["synthetic", "logistics", "blocks", "lift"], "what to generate"),
  trees: integer(
    30,
    { min: 1, max: 100_000 },
    "top-level goals: trees, parcels, towers or passengers",
  ),
  depth: integer(2, { min: 1, max: 100 }, "synthetic: levels of goals"),
  subgoals: integer(1, { min: 0, max: 100 }, "synthetic: subgoals a plan"),
  plans: integer(2, { min: 1, max: 100 }, "synthetic: plans a goal"),
  actions: integer(12, { min: 1, max: 100 }, "synthetic: actions a plan"),
  "leaf-chance": real(
    0,
    SHARE,
    "synthetic: chance that a plan has no subgoals before the last level",
  ),
  variables: integer(16, { min: 2, max: 2000 }, "synthetic: variables that the trees share"),
  writable: integer(12, { min: 1, max: 1999 }, "synthetic: variables that one tree may write"),
  stops: integer(8, { min: 2, max: 100 }, "logistics: stops on the ring"),
  shortcuts: integer(5, { min: 0, max: 1000 }, "logistics: one-way shortcuts that open and close"),
  capacity: integer(3, { min: 1, max: 1000 }, "logistics and lift: loads carried at once"),
  floors: integer(8, { min: 2, max: 1000 }, "lift: floors"),
  blocks: integer(4, { min: 2, max: 8 }, "blocks: blocks on the table"),
  height: integer(3, { min: 1, max: 8 }, "blocks: blocks in a tower"),
};

export type Options = OptionsOf<typeof OPTIONS>;
