import {
  ACTION,
  type Forest,
  GOAL,
  type Kind,
  type Literal,
  literalOf,
  NONE,
  PLAN,
  type Variable,
} from "./forest.ts";

/** Collects a forest in document order, for the reader and the generators. */
export class ForestBuilder {
  private readonly variables: Variable[] = [];
  private readonly roots: number[] = [];
  private readonly names: string[] = [];
  private readonly kind: Kind[] = [];
  private readonly parent: number[] = [];
  private readonly end: number[] = [];
  private readonly spans = [0];
  private readonly literals: Literal[] = [];
  private current = NONE;
  private readonly mostNodes: number;
  private readonly tooLarge: () => Error;

  constructor(mostNodes: number, tooLarge: () => Error) {
    this.mostNodes = mostNodes;
    this.tooLarge = tooLarge;
  }

  /** Returns the literal that says the new variable is true. */
  declare(name: string, initial: Variable["initial"], stochastic = false): Literal {
    return literalOf(this.variables.push({ name, stochastic, initial }) - 1, true);
  }

  open(kind: Kind, name: string, condition: readonly Literal[], effect: readonly Literal[]): void {
    const node = this.kind.push(kind) - 1;
    if (node === this.mostNodes) throw this.tooLarge();
    if (this.current === NONE) this.roots.push(node);
    this.names.push(name);
    this.parent.push(this.current);
    this.end.push(NONE);
    for (const literal of condition) this.literals.push(literal);
    this.spans.push(this.literals.length);
    for (const literal of effect) this.literals.push(literal);
    this.spans.push(this.literals.length);
    this.current = node;
  }

  close(): void {
    this.end[this.current] = this.kind.length;
    this.current = this.parent[this.current];
  }

  goal(name: string, condition: readonly Literal[], addPlans: () => void): void {
    this.open(GOAL, name, condition, []);
    addPlans();
    this.close();
  }

  plan(name: string, precondition: readonly Literal[], addSteps: () => void): void {
    this.open(PLAN, name, precondition, []);
    addSteps();
    this.close();
  }

  action(name: string, precondition: readonly Literal[], effect: readonly Literal[]): void {
    this.open(ACTION, name, precondition, effect);
    this.close();
  }

  /** A plan of one action, which shares its name and precondition. */
  actionPlan(name: string, precondition: readonly Literal[], effect: readonly Literal[]): void {
    this.plan(name, precondition, () => this.action(name, precondition, effect));
  }

  build(): Forest {
    return {
      variables: this.variables,
      roots: new Int32Array(this.roots),
      names: this.names,
      kind: new Uint8Array(this.kind),
      parent: new Int32Array(this.parent),
      end: new Int32Array(this.end),
      spans: new Int32Array(this.spans),
      literals: new Int32Array(this.literals),
    };
  }
}
