import { InputError } from "../../../core/errors.ts";
import type { Random } from "../../../core/random.ts";
import { type Literal, literalOf } from "../forest.ts";
import type { ForestBuilder } from "../forest-builder.ts";
import type { Options } from "../options.ts";

/**
 * One tree that is achievable alone under either rule set. A step needs a literal that its plan's
 * context or an earlier step guarantees, and a context reads variables that the tree never writes.
 */
class Tree {
  private readonly builder: ForestBuilder;
  private readonly options: Options;
  private readonly random: Random;
  private readonly name: string;
  /** The starting values of the variables that only other trees write. */
  private readonly contexts: readonly Literal[];
  private readonly counts = { G: 0, P: 0, A: 0 };

  constructor(
    builder: ForestBuilder,
    options: Options,
    random: Random,
    name: string,
    contexts: readonly Literal[],
  ) {
    this.builder = builder;
    this.options = options;
    this.random = random;
    this.name = name;
    this.contexts = contexts;
  }

  /** Adds a goal, and returns the variables that its plans may write. */
  addGoal(level: number, target: Literal, given: Literal[], writable: number[]): Set<number> {
    const { builder, options, random, contexts } = this;
    const written = new Set<number>();
    builder.goal(this.nextName("G"), [target], () => {
      // Neighbouring contexts differ, so that sibling plans are real alternatives.
      const offset = random.below(contexts.length);
      for (let i = 0; i < options.plans; i++) {
        const context = [...new Set([...given, contexts[(offset + i) % contexts.length]])];
        const isLeaf = level === options.depth || random.chance(options["leaf-chance"]);
        builder.plan(this.nextName("P"), context, () => {
          let known = context;
          this.stepsAreGoals(isLeaf).forEach((isGoal, position, steps) => {
            const needs = position === 0 ? context : [random.pick(known)];
            const effect = position === steps.length - 1 ? target : this.news(writable, known);
            let touched = new Set([effect >> 1]);
            if (isGoal) {
              touched = this.addGoal(level + 1, effect, needs.slice(-1), sparing(writable, known));
            } else {
              builder.action(this.nextName("A"), needs, [effect]);
            }
            for (const variable of touched) written.add(variable);
            known = [...known.filter((literal) => !touched.has(literal >> 1)), effect];
          });
        });
      }
    });
    return written;
  }

  /** A plan ends with the action that achieves its goal, and starts with one if it has another. */
  private stepsAreGoals(isLeaf: boolean): boolean[] {
    const { actions, subgoals } = this.options;
    const opening = actions > 1 ? [false] : [];
    const middle = [
      ...Array<boolean>(actions - 1 - opening.length).fill(false),
      ...Array<boolean>(isLeaf ? 0 : subgoals).fill(true),
    ];
    this.random.shuffle(middle);
    return [...opening, ...middle, false];
  }

  /** An effect that is not already known to hold. */
  private news(writable: readonly number[], known: readonly Literal[]): Literal {
    const literal = literalOf(this.random.pick(writable), this.random.chance(0.5));
    return known.includes(literal) ? literal ^ 1 : literal;
  }

  private nextName(letter: "G" | "P" | "A"): string {
    return `${this.name}-${letter}${this.counts[letter]++}`;
  }
}

/** Keeps a subgoal off the variables that its parent plan may still need, while any are left. */
function sparing(writable: number[], known: readonly Literal[]): number[] {
  const spared = new Set(known.map((literal) => literal >> 1));
  const rest = writable.filter((variable) => !spared.has(variable));
  return rest.length > 0 ? rest : writable;
}

export function addSynthetic(builder: ForestBuilder, options: Options, random: Random): void {
  const { variables, writable, trees } = options;
  if (writable >= variables) {
    throw new InputError(
      `writable (${writable}) must be less than variables (${variables}), because a tree's contexts read variables that it never writes.`,
    );
  }
  const start = Array.from({ length: variables }, (_, index) => {
    const value = random.chance(0.5);
    builder.declare(`EV-${index}`, value, true);
    return literalOf(index, value);
  });
  for (let index = 0; index < trees; index++) {
    random.shuffle(start);
    const own = start.slice(0, writable).map((literal) => literal >> 1);
    const tree = new Tree(builder, options, random, `T${index}`, start.slice(writable));
    tree.addGoal(1, builder.declare(`G-${index}`, false), [], own);
  }
}
