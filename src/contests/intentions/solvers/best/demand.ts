import { NONE } from "../../forest.ts";
import type { Move, State } from "../../state.ts";
import { type Needs, needingStep } from "./needs.ts";

/** What restoring a need earns, in units of one need broken. */
const RESTORING = 0.3;

/** How much the intentions of a position need each literal, kept up to date as they move. */
export class Demand {
  private readonly state: State;
  private readonly needs: Needs;
  /** For each literal, the total weight with which the steps in `steps` need it. */
  private readonly totals: Float64Array;
  private readonly steps: Int32Array;

  constructor(state: State, needs: Needs) {
    this.state = state;
    this.needs = needs;
    this.totals = new Float64Array(state.truth.length);
    this.steps = new Int32Array(state.next.length);
  }

  /** Starts afresh from the position as it now is. */
  reset(): void {
    this.totals.fill(0);
    this.steps.fill(NONE);
    for (let intention = 0; intention < this.steps.length; intention++) this.update(intention);
  }

  update(intention: number): void {
    const step = needingStep(this.state, intention);
    if (step === this.steps[intention]) return;
    this.add(this.steps[intention], -1);
    this.add(step, 1);
    this.steps[intention] = step;
  }

  /** What a move's effects restore, less what they break. */
  worthOf(move: Move): number {
    const { state, totals } = this;
    const { spans, literals } = state.rulebook.forest;
    let worth = 0;
    for (let at = spans[2 * move + 1]; at < spans[2 * move + 2]; at++) {
      const literal = literals[at];
      if (state.truth[literal] === 1) continue;
      worth += RESTORING * totals[literal] - totals[literal ^ 1] + this.needs.consumed[at];
    }
    return worth;
  }

  /** The weight of a step's needs that do not hold. */
  unmetAt(step: number): number {
    const { from, to, literals, weights } = this.needs;
    const { truth } = this.state;
    let unmet = 0;
    for (let at = from[step]; at < to[step]; at++) unmet += weights[at] * (1 - truth[literals[at]]);
    return unmet;
  }

  private add(step: number, sign: number): void {
    if (step < 0) return;
    const { from, to, literals, weights } = this.needs;
    for (let at = from[step]; at < to[step]; at++) this.totals[literals[at]] += sign * weights[at];
  }
}
