const KEPT_BYTES = 64 * 1024;

/** What an entry prints. Output past the cap is counted and dropped. */
export class Log {
  private readonly chunks: Buffer[] = [];
  private bytes = 0;

  write(bytes: Uint8Array): void {
    if (this.bytes < KEPT_BYTES && bytes.length > 0) {
      this.chunks.push(Buffer.from(bytes.subarray(0, KEPT_BYTES - this.bytes)));
    }
    this.bytes += bytes.length;
  }

  text(): string {
    const dropped = this.bytes - KEPT_BYTES;
    return (
      Buffer.concat(this.chunks).toString() +
      (dropped > 0 ? `\n[${dropped} more bytes dropped]\n` : "")
    );
  }
}
