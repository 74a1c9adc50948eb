import { CELLS, type ForageMap, type Position } from "./map.ts";
import kernel from "./referee.wasm.ts";

export const MOVES = 13_107;

type Address = "GIVEN_ELEVATION" | "GIVEN_FOOD" | "VIEW" | "RECORD";
type Count = "grain" | "game" | "last" | "time";

interface Kernel extends Record<Address | Count, { readonly value: number }> {
  readonly memory: WebAssembly.Memory;
  readonly table: WebAssembly.Table;
  start(x: number, y: number): void;
  play(forager: number, moves: number): void;
  look(): void;
  move(cell: number): void;
  x(): number;
  y(): number;
}

const module = new WebAssembly.Module(kernel);

/** One game at a time, by the rules in referee.as.ts. */
export class Referee {
  private readonly kernel = new WebAssembly.Instance(module).exports as unknown as Kernel;
  private readonly view = new Int32Array(this.kernel.memory.buffer, this.kernel.VIEW.value, 25);

  start(map: ForageMap, { x, y }: Position): void {
    const { memory, GIVEN_ELEVATION, GIVEN_FOOD } = this.kernel;
    new Int16Array(memory.buffer, GIVEN_ELEVATION.value, CELLS).set(map.elevation);
    new Uint8Array(memory.buffer, GIVEN_FOOD.value, CELLS).set(map.food);
    this.kernel.start(x, y);
  }

  /** Plays `moves` moves, or to the end, of a WebAssembly function with the adapter's signature. */
  play(forager: unknown, moves = MOVES): void {
    this.kernel.table.set(0, forager);
    this.kernel.play(0, moves);
  }

  /** The 5 x 5 view, in an array that the next call reuses. */
  look(): Int32Array {
    this.kernel.look();
    return this.view;
  }

  /** Makes one move. After the last it does nothing. */
  move(cell: number): void {
    // A huge number must not wrap round to a cell on its way to 32 bits.
    if (this.time > 0) this.kernel.move(cell === (cell | 0) ? cell : -1);
  }

  get position(): Position {
    return { x: this.kernel.x(), y: this.kernel.y() };
  }

  get last(): number {
    return this.kernel.last.value;
  }

  /** The moves left. */
  get time(): number {
    return this.kernel.time.value;
  }

  get grain(): number {
    return this.kernel.grain.value;
  }

  get game(): number {
    return this.kernel.game.value;
  }

  get score(): number {
    return Math.min(this.grain, this.game);
  }

  /** The moves so far, a letter each from `a` for cell 0 of the view. */
  get moves(): string {
    const { memory, RECORD } = this.kernel;
    return new TextDecoder().decode(new Uint8Array(memory.buffer, RECORD.value, MOVES - this.time));
  }
}
