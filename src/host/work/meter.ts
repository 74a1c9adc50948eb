const [DONE, TOTAL, CANCELLED] = [0, 1, 2];

/** A run's progress and its stop switch, in memory that the server and the judge's thread share. */
export class Meter {
  readonly buffer: SharedArrayBuffer;
  private readonly cells: Int32Array;

  constructor(buffer = new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT)) {
    this.buffer = buffer;
    this.cells = new Int32Array(buffer);
  }

  get progress(): { done: number; total: number } {
    return { done: this.cells[DONE], total: this.cells[TOTAL] };
  }

  get isCancelled(): boolean {
    return this.cells[CANCELLED] === 1;
  }

  show(done: number, total: number): void {
    this.cells.set([done, total], DONE);
  }

  cancel(): void {
    this.cells[CANCELLED] = 1;
  }
}
