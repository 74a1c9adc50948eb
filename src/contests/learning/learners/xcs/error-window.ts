const WINDOW = 2000;

/** Measures a one-step learner's mean miss, as a share of the payoffs' standard deviation. */
export class ErrorWindow {
  private steps = 0;
  private missed = 0;
  private paid = 0;
  private squares = 0;

  /** Returns the error when this step completes a window in which the payoffs varied. */
  record(predicted: number, payoff: number): number | undefined {
    this.missed += Math.abs(payoff - predicted);
    this.paid += payoff;
    this.squares += payoff * payoff;
    if (++this.steps < WINDOW) return undefined;
    const { missed, paid, squares } = this;
    this.steps = this.missed = this.paid = this.squares = 0;
    const spread = Math.sqrt(squares * WINDOW - paid * paid);
    return spread > 0 ? missed / spread : undefined;
  }
}
