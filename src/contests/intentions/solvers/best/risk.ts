import type { Literal } from "../../forest.ts";
import type { Briefing } from "../../solver.ts";
import type { State } from "../../state.ts";
import { type Needs, needingStep } from "./needs.ts";

/** The chance that one later write of a literal turns out to be no help in restoring it. */
const WRITE_FAILS = 0.8;
/** The chance that a broken need costs its goal however many writes are left. */
const LEAST_DANGER = 0.02;
/** The further goals lost with one, for each scarce literal that is being waited for. */
const CASCADE = 0.3;

export function isChanging({ changeRate, rulebook }: Briefing): boolean {
  return changeRate > 0 && rulebook.forest.variables.some(({ stochastic }) => stochastic);
}

/**
 * The goals that outside changes can be expected to cost a schedule. At each move, every need that
 * holds may be broken, and that is the more dangerous the fewer writes of its literal are to come.
 */
export class Risk {
  private readonly briefing: Briefing;
  private readonly needs: Needs;
  private readonly stochastic: Uint8Array;
  private readonly truth: Uint8Array;
  private readonly steps: Int32Array;
  private readonly demand: Float64Array;
  /** For each literal, `WRITE_FAILS` to the power of its `writesLeft`, plus `LEAST_DANGER`. */
  private readonly danger: Float64Array;
  private readonly writesLeft: Int32Array;
  private readonly dangers = Float64Array.from(
    { length: 16 },
    (_, writes) => LEAST_DANGER + WRITE_FAILS ** writes,
  );
  /** Demand times danger, summed over the literals that are false and that are true. */
  private readonly totals = new Float64Array(2);

  constructor(briefing: Briefing, needs: Needs) {
    const { variables, roots } = briefing.rulebook.forest;
    this.briefing = briefing;
    this.needs = needs;
    this.stochastic = Uint8Array.from(variables, ({ stochastic }) => (stochastic ? 1 : 0));
    this.truth = new Uint8Array(2 * variables.length);
    this.demand = new Float64Array(this.truth.length);
    this.danger = new Float64Array(this.truth.length);
    this.writesLeft = new Int32Array(this.truth.length);
    this.steps = new Int32Array(roots.length);
  }

  /** `reached` has the step at which each move leaves its intention. */
  of(origin: State, moves: Int32Array, reached: Int32Array): number {
    const { truth, steps, writesLeft, totals } = this;
    const { forest, owner } = this.briefing.rulebook;
    const { spans, literals } = forest;
    truth.set(origin.truth);
    this.demand.fill(0);
    totals.fill(0);
    writesLeft.fill(0);
    for (const move of moves) {
      for (let at = spans[2 * move + 1]; at < spans[2 * move + 2]; at++) writesLeft[literals[at]]++;
    }
    for (let literal = 0; literal < truth.length; literal++) this.rate(literal);
    for (let intention = 0; intention < steps.length; intention++) {
      steps[intention] = needingStep(origin, intention);
      this.addDemand(steps[intention], 1);
    }
    let risk = 0;
    for (let index = 0; index < moves.length; index++) {
      const move = moves[index];
      this.addDemand(steps[owner[move]], -1);
      steps[owner[move]] = reached[index];
      for (let at = spans[2 * move + 1]; at < spans[2 * move + 2]; at++) this.write(literals[at]);
      this.addDemand(reached[index], 1);
      risk += totals[1] * (1 + CASCADE * totals[0]);
    }
    return (risk * this.briefing.changeRate) / 2;
  }

  private rate(literal: Literal): void {
    const writes = Math.min(this.writesLeft[literal], this.dangers.length - 1);
    this.danger[literal] = this.stochastic[literal >> 1] * this.dangers[writes];
  }

  private write(literal: Literal): void {
    this.count(literal, -1);
    this.count(literal ^ 1, -1);
    this.truth[literal] = 1;
    this.truth[literal ^ 1] = 0;
    this.writesLeft[literal]--;
    this.rate(literal);
    this.count(literal, 1);
    this.count(literal ^ 1, 1);
  }

  private count(literal: Literal, sign: number): void {
    this.totals[this.truth[literal]] += sign * this.demand[literal] * this.danger[literal];
  }

  private addDemand(step: number, sign: number): void {
    if (step < 0) return;
    const { from, to, literals, weights } = this.needs;
    for (let at = from[step]; at < to[step]; at++) {
      const literal = literals[at];
      this.demand[literal] += sign * weights[at];
      this.totals[this.truth[literal]] += sign * weights[at] * this.danger[literal];
    }
  }
}
