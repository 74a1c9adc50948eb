import type { ProtocolProgram, WasmProgram } from "./entry.ts";
import type { Outcome } from "./outcome.ts";
import type { Peer, ProgramLimits } from "./protocol.ts";
import type { Random } from "./random.ts";

/** What a worker lends to a contest's rules, which import nothing from Node themselves. */
export interface Host {
  /** CPU time of the worker, which runs one job at a time. A reading costs about a microsecond. */
  cpuSeconds(): number;
  /**
   * Gives `play` the exports of a fresh copy of a C entry, and adds the entry's output to the
   * outcome. A fault scores 0. On a busy machine `play` may be stopped and started afresh.
   */
  runC<Detail>(
    program: WasmProgram,
    cpuLimitSeconds: number,
    play: (exports: Readonly<Record<string, unknown>>) => Outcome<Detail>,
  ): Outcome<Detail>;
  /**
   * Starts a program, sends it `init`, gives it to `play`, and ends it with all its processes.
   * A `Fault` that `play` lets through scores 0.
   */
  converse<Detail>(
    program: ProtocolProgram,
    match: { readonly options: ProgramLimits; readonly agent: Random },
    init: object,
    play: (peer: Peer) => Promise<Outcome<Detail>>,
  ): Promise<Outcome<Detail>>;
}
