// A forager as straight-line steps. The WebAssembly and the C are both written from this.
import { DESIGNED } from "./designed.ts";
import {
  type Branch,
  childrenOf,
  type DesignedInput,
  type Forager,
  INPUTS,
  type Input,
  isBranch,
  isInput,
  type Tree,
} from "./language.ts";

export type Arithmetic =
  "add" | "subtract" | "times" | "least" | "most" | "distance" | "choose" | "limit";

export interface Step {
  readonly kind: Input | Arithmetic | "constant" | "register" | "memory";
  /** Earlier steps. */
  readonly args: readonly number[];
  /** Which constant, register or table. */
  readonly slot: number;
  readonly perCell: boolean;
}

export class Circuit {
  readonly steps: Step[] = [];
  readonly constants: number[] = [];
  /** For each register, the step whose value at the chosen cell it takes. */
  readonly registers: number[] = [];
  /** For each table, the step that reads it and the step whose value is added there. */
  readonly tables: { readonly read: number; readonly amount: number }[] = [];
  /** The steps whose sum, in this order, is a cell's score. */
  readonly terms: readonly number[];
  readonly designed = new Map<number, DesignedInput>();
  /** Equal subtrees have equal values at every move, so they share a step, and any state. */
  private readonly known = new Map<string, number>();

  constructor(forager: Forager) {
    this.terms = forager.map(([weight, tree]) => this.lower(["times", weight, tree]));
  }

  private push(kind: Step["kind"], args: readonly number[], slot = 0): number {
    const key = `${kind} ${slot} ${args}`;
    return this.once(key, () => {
      const input = kind as Tree;
      const perCell = isInput(input)
        ? INPUTS[input].perCell
        : args.some((arg) => this.steps[arg].perCell);
      return this.steps.push({ kind, args, slot, perCell }) - 1;
    });
  }

  private once(key: string, make: () => number): number {
    const step = this.known.get(key) ?? make();
    this.known.set(key, step);
    return step;
  }

  private lower(tree: Tree): number {
    if (typeof tree === "number") {
      return this.once(`${tree}`, () => this.push("constant", [], this.constants.push(tree) - 1));
    }
    if (isInput(tree)) return this.push(tree, []);
    if (isBranch(tree)) {
      const args = childrenOf(tree).map((child) => this.lower(child));
      return this.once(`(${tree[0]} ${args})`, () => this.apply(tree[0], args));
    }
    const step = this.once(tree, () => this.lower(DESIGNED[tree].tree));
    this.designed.set(step, tree);
    return step;
  }

  private apply(operation: Branch[0], args: readonly number[]): number {
    const [a, b, c] = args;
    const limited = (x: number, y: number) => this.push("limit", [this.push("add", [x, y])]);
    switch (operation) {
      case "near": {
        const closeness = this.push("subtract", [c, this.push("distance", [a, b])]);
        return this.push("most", [closeness, this.lower(0)]);
      }
      case "previous":
        return this.withRegister(() => a).register;
      case "total":
        return this.withRegister((r) => limited(r, a)).next;
      case "fade":
        return this.withRegister((r) => limited(a, this.push("times", [r, b]))).next;
      case "hold":
        return this.withRegister((r) => this.push("choose", [a, this.lower(0), b, r])).next;
      case "memory": {
        const read = this.push("memory", [a, b], this.tables.length);
        this.tables.push({ read, amount: c });
        return read;
      }
      default:
        return this.push(operation, args);
    }
  }

  private withRegister(nextOf: (register: number) => number) {
    const register = this.push("register", [], this.registers.length);
    const next = nextOf(register);
    this.registers.push(next);
    return { register, next };
  }
}
