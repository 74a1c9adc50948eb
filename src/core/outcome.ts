export const VERDICTS = [
  "ok",
  "compile-error",
  "crash",
  "timeout",
  "memory",
  "illegal-move",
  "protocol-error",
] as const;

export type Verdict = (typeof VERDICTS)[number];

/** Where a program on the protocol stood when it failed. Long lines are cut. */
export interface Exchange {
  /** The number of turns that it had been sent. */
  readonly step: number;
  readonly message: string;
  readonly reply?: string;
}

/** How one entry did on one instance. It must survive JSON. */
export interface Outcome<Detail = unknown> {
  readonly score: number;
  readonly verdict: Verdict;
  /** One line that says why the verdict is not `ok`. */
  readonly reason?: string;
  readonly exchange?: Exchange;
  /** What the entry printed. */
  readonly log?: string;
  /** A value for each of the contest's `metrics`. Like the score, they never depend on the machine. */
  readonly metrics?: Readonly<Record<string, number>>;
  /**
   * Whatever else the contest records for its report and replay, such as moves and timings.
   * A list of rows of numbers under `curve` is plotted, against its first column.
   */
  readonly detail?: Detail;
}
