import { setTimeout } from "node:timers/promises";
import type { Exchange } from "../../core/outcome.ts";
import { Fault, type Peer, type ProgramLimits, type Reply } from "../../core/protocol.ts";
import type { Log } from "../log.ts";
import type { Running, Usage } from "./launch/running.ts";
import { IDLE_SECONDS } from "./limits.ts";
import { Lines } from "./lines.ts";
import { isReply, parseReply } from "./reply.ts";
import { faultAtExit, faultOfUsage, watch } from "./watch.ts";

const LONGEST_SHOWN = 400;
/** How long a program gets to exit once its input is closed. */
const GRACE_MILLISECONDS = 1000;
/** A runtime's own timers use less than this while its program sleeps. */
const IDLE_CPU_SECONDS = 0.05;

function shortened(line: string): string {
  return line.length > LONGEST_SHOWN ? `${line.slice(0, LONGEST_SHOWN)}…` : line.trimEnd();
}

/** The judge's side of the protocol, for one match. */
export class Conversation implements Peer {
  waitedSeconds = 0;
  readonly stopWatching: () => void;
  private step = 0;
  private message = "";
  private reply?: string;
  private lastActive = { step: -1, cpuSeconds: 0, time: 0 };
  /** Set when the program went quiet, and its input was closed to see what it would do. */
  private stall?: { readonly hadPartOfALine: boolean };
  private readonly lines: Lines;
  private readonly running: Running;
  private readonly limits: ProgramLimits;
  private readonly log: Log;

  constructor(running: Running, limits: ProgramLimits, log: Log) {
    this.running = running;
    this.limits = limits;
    this.log = log;
    const lines = new Lines(running.output);
    this.lines = lines;
    this.stopWatching = running.isUnlimited
      ? () => {}
      : watch(
          running,
          limits,
          (fault) => lines.fail(fault),
          (usage) => this.noticeStall(usage),
        );
  }

  get exchange(): Exchange {
    const reply = this.reply ?? this.lines.unread;
    return {
      step: this.step,
      message: shortened(this.message),
      ...(reply && { reply: shortened(reply) }),
    };
  }

  tell(message: object): void {
    this.message = `${JSON.stringify(message)}\n`;
    this.running.input.write(this.message);
  }

  async ask(turn: object): Promise<Reply> {
    this.step++;
    this.reply = undefined;
    this.tell({ type: "turn", ...turn });
    const asked = performance.now();
    const line = await this.lines.next();
    this.waitedSeconds += (performance.now() - asked) / 1000;
    this.reply = line;
    if (this.stall) throw this.explainStall(line, this.stall.hadPartOfALine);
    if (line === undefined) throw await this.explainSilence();
    return parseReply(line);
  }

  /** Ends a match that was played out. Returns a fault that only shows now. */
  async finish(score: number): Promise<Fault | undefined> {
    this.stopWatching();
    const { running, lines } = this;
    const overLimit = faultOfUsage(running.usage(), this.limits);
    if (overLimit) return overLimit;
    running.input.end(`${JSON.stringify({ type: "end", score })}\n`);
    await this.exitStatus();
    if (!lines.unread.split("\n").slice(1).some(isReply)) return undefined;
    return new Fault(
      "protocol-error",
      "it sent more replies than it had turns. Reply once to each turn, and to nothing else",
    );
  }

  private exitStatus(): Promise<number | undefined> {
    return Promise.race([
      this.running.ended,
      setTimeout(GRACE_MILLISECONDS, undefined, { ref: false }),
    ]);
  }

  private noticeStall(usage: Usage | undefined): void {
    const { step, lastActive, limits } = this;
    const [time, cpuSeconds] = [performance.now() / 1000, usage?.cpuSeconds ?? 0];
    if (
      step !== lastActive.step ||
      usage?.isBusy ||
      cpuSeconds > lastActive.cpuSeconds + IDLE_CPU_SECONDS
    ) {
      this.lastActive = { step, cpuSeconds, time };
      return;
    }
    // Where its processes cannot be seen, thinking looks like sleeping.
    const quiet = time - lastActive.time - (usage ? 0 : 2 * limits["time-limit"]);
    if (quiet > IDLE_SECONDS + GRACE_MILLISECONDS / 1000) {
      this.lines.fail(
        new Fault("timeout", `it hung: for over ${IDLE_SECONDS} s it neither replied nor worked`),
      );
    } else if (quiet > IDLE_SECONDS && !this.stall) {
      // At the end of its input a program exits, and so gives up what it has buffered.
      this.stall = { hadPartOfALine: this.lines.unread !== "" };
      this.running.input.end();
    }
  }

  private explainStall(line: string | undefined, hadPartOfALine: boolean): Fault {
    if (line === undefined)
      return new Fault(
        "protocol-error",
        "it waited for input without replying. Read a line at a time, and reply to every turn",
      );
    if (hadPartOfALine) return new Fault("protocol-error", "its reply has no newline at the end");
    const remedy =
      "Flush stdout after each line: print(..., flush=True) in Python, fflush(stdout) in C";
    return new Fault(
      "protocol-error",
      `it went quiet for ${IDLE_SECONDS} s, and its output came only when its input was closed. ${remedy}`,
    );
  }

  private async explainSilence(): Promise<Fault> {
    const status = await this.exitStatus();
    if (status === undefined) return new Fault("protocol-error", "it closed its output");
    return faultAtExit(this.running, status, this.limits, this.log);
  }
}
