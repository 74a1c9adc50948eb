import { CELLS, type ForageMap, type Position } from "./map.ts";
import kernel from "./referee.wasm.ts";

export const MOVES = 13_107;

type Figure = "GIVEN_ELEVATION" | "GIVEN_FOOD" | "RECORD" | "grain" | "game" | "last" | "time";

interface Kernel extends Record<Figure, { readonly value: number }> {
  readonly memory: WebAssembly.Memory;
  readonly table: WebAssembly.Table;
  start(x: number, y: number): void;
  play(forager: number, moves: number): void;
}

const module = new WebAssembly.Module(kernel);

/** One game at a time, by the rules in referee.as.ts. */
export class Referee {
  private readonly kernel = new WebAssembly.Instance(module).exports as unknown as Kernel;

  start(map: ForageMap, { x, y }: Position): void {
    const { memory, GIVEN_ELEVATION, GIVEN_FOOD } = this.kernel;
    new Int16Array(memory.buffer, GIVEN_ELEVATION.value, CELLS).set(map.elevation);
    new Uint8Array(memory.buffer, GIVEN_FOOD.value, CELLS).set(map.food);
    this.kernel.start(x, y);
  }

  /** Plays `moves` moves, or to the end, of a WebAssembly function with the adapter's signature. */
  play(forager: WebAssembly.ExportValue, moves = MOVES): void {
    this.kernel.table.set(0, forager);
    this.kernel.play(0, moves);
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
    const { memory, RECORD, time } = this.kernel;
    return new TextDecoder().decode(
      new Uint8Array(memory.buffer, RECORD.value, MOVES - time.value),
    );
  }
}
