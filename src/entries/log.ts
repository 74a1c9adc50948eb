import type { Outcome } from "../core/outcome.ts";

const HEAD_BYTES = 48 * 1024;
const TAIL_BYTES = 16 * 1024;

/** What an entry prints: its start and its end. What lies between is counted and dropped. */
export class Log {
  private head?: Buffer;
  /** A ring, so that a flood costs no memory. */
  private tail?: Buffer;
  private bytes = 0;

  write(bytes: Uint8Array): void {
    const start = this.bytes;
    this.bytes += bytes.length;
    this.head ??= Buffer.alloc(HEAD_BYTES);
    if (start < HEAD_BYTES) this.head.set(bytes.subarray(0, HEAD_BYTES - start), start);
    for (let at = Math.max(start, HEAD_BYTES, this.bytes - TAIL_BYTES); at < this.bytes; ) {
      const piece = bytes.subarray(at - start, at - start + TAIL_BYTES - (at % TAIL_BYTES));
      this.tail ??= Buffer.alloc(TAIL_BYTES);
      this.tail.set(piece, at % TAIL_BYTES);
      at += piece.length;
    }
  }

  addTo<Detail>(outcome: Outcome<Detail>): Outcome<Detail> {
    return this.bytes > 0 ? { ...outcome, log: this.text() } : outcome;
  }

  text(): string {
    const { head, tail, bytes } = this;
    if (!head || !tail) return head?.toString("utf8", 0, bytes) ?? "";
    const dropped = bytes - HEAD_BYTES - TAIL_BYTES;
    if (dropped <= 0) return Buffer.concat([head, tail], bytes).toString();
    const end = Buffer.concat([
      tail.subarray(bytes % TAIL_BYTES),
      tail.subarray(0, bytes % TAIL_BYTES),
    ]);
    return `${head}\n[${dropped} bytes dropped]\n${end}`;
  }
}
