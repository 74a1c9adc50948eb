import type { Readable } from "node:stream";
import { Fault } from "../../core/protocol.ts";
import { LONGEST_REPLY } from "./limits.ts";

/** A program's output, a line at a time. No more than one long line is ever held. */
export class Lines {
  /** What has come in and not been taken. */
  unread = "";
  private hasEnded = false;
  private fault?: Fault;
  private waiting?: { resolve(line: string | undefined): void; reject(fault: Fault): void };
  private readonly stream: Readable;

  constructor(stream: Readable) {
    this.stream = stream.setEncoding("utf8");
    stream.on("data", (text: string) => {
      this.unread += text;
      if (this.unread.length > LONGEST_REPLY) stream.pause();
      this.answer();
    });
    stream.on("close", () => {
      this.hasEnded = true;
      this.answer();
    });
  }

  /** The next line that is not blank, or `undefined` at the end of the output. */
  next(): Promise<string | undefined> {
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.answer();
    });
  }

  /** Makes this and every later `next` reject. */
  fail(fault: Fault): void {
    this.fault ??= fault;
    this.answer();
  }

  private answer(): void {
    const { waiting } = this;
    if (!waiting) return;
    this.unread = this.unread.trimStart();
    const end = this.unread.indexOf("\n");
    if ((end < 0 ? this.unread.length : end) > LONGEST_REPLY) {
      this.fault ??= new Fault(
        "protocol-error",
        `it sent a line of over ${LONGEST_REPLY / 1024} KiB`,
      );
    }
    if (!this.fault && end < 0 && !this.hasEnded) {
      this.stream.resume();
      return;
    }
    this.waiting = undefined;
    if (this.fault) {
      waiting.reject(this.fault);
      return;
    }
    const line = end < 0 ? this.unread : this.unread.slice(0, end);
    this.unread = this.unread.slice(line.length + 1);
    waiting.resolve(line || undefined);
  }
}
