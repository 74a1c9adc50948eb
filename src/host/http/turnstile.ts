/** So that a steady stream of new connections cannot hold the uploads back for ever. */
const LONGEST_PAUSE_MILLISECONDS = 100;

/**
 * Node accepts one connection in each turn of its event loop. If each turn also stored an upload, a
 * rush would leave pages, and other uploads' times of arrival, waiting in the system's backlog. So
 * uploads start one in a turn, and only in a turn that brought no connection.
 */
export class Turnstile {
  private readonly waiting: (() => void)[] = [];
  private hasNewcomer = false;
  private lastPassed = 0;

  noteConnection(): void {
    this.hasNewcomer = true;
  }

  /** Resolves to the milliseconds that the caller was kept waiting. */
  async pass(): Promise<number> {
    const start = Date.now();
    await new Promise<void>((resolve) => {
      if (this.waiting.push(resolve) === 1) setImmediate(() => this.turn());
    });
    return Date.now() - start;
  }

  private turn(): void {
    const now = performance.now();
    if (!this.hasNewcomer || now - this.lastPassed > LONGEST_PAUSE_MILLISECONDS) {
      this.lastPassed = now;
      this.waiting.shift()?.();
    }
    this.hasNewcomer = false;
    if (this.waiting.length > 0) setImmediate(() => this.turn());
  }
}
