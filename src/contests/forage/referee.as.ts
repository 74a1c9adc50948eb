// The rules of Fractal World, in AssemblyScript. The map stays in this module's memory, where no
// entry can read it, and a view crosses to the entry in registers without passing through JavaScript.

const SIDE = 256;
/** Impassable cells around the map, so that a view never needs a bounds check. */
const EDGE = 2;
const ROW = SIDE + 2 * EDGE;
const ROW_BYTES = 2 * ROW;
const MOVES = 13107;
const STAY = 12;
/** A move is recorded as a letter, `a` for cell 0. */
const LETTER_A = 97;

/** Where the caller puts a map for `start`: 16-bit elevations, then a byte of food a cell. */
export const GIVEN_ELEVATION = memory.data(2 * SIDE * SIDE, 16);
export const GIVEN_FOOD = memory.data(SIDE * SIDE, 16);
export const VIEW = memory.data(4 * 25, 16);
export const RECORD = memory.data(MOVES, 16);
const ELEVATION = memory.data(2 * ROW * ROW, 16);
const FOOD = memory.data(ROW * ROW, 16);
/** For each cell of the view, how far it is from the forager. */
const OFFSETS = memory.data(4 * 25, 16);

let at = 0;
export let grain = 0;
export let game = 0;
export let last = 0;
export let time = 0;

memory.fill(ELEVATION, 255, 2 * ROW * ROW);
for (let cell = 0; cell < 25; cell++) {
  store<i32>(OFFSETS + 4 * cell, (cell / 5 - 2) * ROW + (cell % 5) - 2);
}

export function start(x: i32, y: i32): void {
  for (let row = 0; row < SIDE; row++) {
    const first = (row + EDGE) * ROW + EDGE;
    memory.copy(ELEVATION + 2 * first, GIVEN_ELEVATION + 2 * row * SIDE, 2 * SIDE);
    memory.copy(FOOD + first, GIVEN_FOOD + row * SIDE, SIDE);
  }
  at = (y + EDGE) * ROW + x + EDGE;
  grain = 0;
  game = 0;
  last = 0;
  time = MOVES;
}

export function move(choice: i32): void {
  const cell = u32(choice) < 25 ? choice : STAY;
  store<u8>(RECORD + MOVES - time, LETTER_A + cell);
  time--;
  last = 0;
  const target = at + load<i32>(4 * cell, OFFSETS);
  if (cell === STAY || load<i16>(2 * target, ELEVATION) < 0) return;
  at = target;
  last = load<u8>(target, FOOD);
  store<u8>(target, 0, FOOD);
  grain += last & 1;
  game += last >> 1;
}

/** Writes the view to VIEW, for a forager that is not WebAssembly. */
export function look(): void {
  for (let cell = 0; cell < 25; cell++) {
    store<i32>(4 * cell, load<i16>(2 * (at + load<i32>(4 * cell, OFFSETS)), ELEVATION), VIEW);
  }
}

export function x(): i32 {
  return (at % ROW) - EDGE;
}

export function y(): i32 {
  return at / ROW - EDGE;
}

/** Gives the view as each row's first four cells, then the fifth column, then the counts. */
function ask(forager: i32): i32 {
  const corner = ELEVATION + 2 * (at - EDGE * ROW - EDGE);
  return call_indirect<i32>(
    forager,
    v128.load16x4_s(corner),
    v128.load16x4_s(corner, ROW_BYTES),
    v128.load16x4_s(corner, 2 * ROW_BYTES),
    v128.load16x4_s(corner, 3 * ROW_BYTES),
    v128.load16x4_s(corner, 4 * ROW_BYTES),
    i32(load<i16>(corner, 8)),
    i32(load<i16>(corner, 8 + ROW_BYTES)),
    i32(load<i16>(corner, 8 + 2 * ROW_BYTES)),
    i32(load<i16>(corner, 8 + 3 * ROW_BYTES)),
    i32(load<i16>(corner, 8 + 4 * ROW_BYTES)),
    grain,
    game,
    last,
    time,
  );
}

/** Plays up to `moves` moves of the forager at that index of the exported table. */
export function play(forager: i32, moves: i32): void {
  const end = max(0, time - moves);
  while (time > end) inline.always(move(inline.always(ask(forager))));
}
