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

/** How one entry did on one instance. It must survive JSON. */
export interface Outcome<Detail = unknown> {
  readonly score: number;
  readonly verdict: Verdict;
  /** One line that says why the verdict is not `ok`. */
  readonly reason?: string;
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
