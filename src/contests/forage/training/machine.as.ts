// What every evolved forager does around its scoring code, in AssemblyScript: it lays out the view,
// picks the best cell and updates the registers and tables. c-source.ts writes the same in C.

/** The 24 cells around the forager are six vectors of four lanes. */
const LANES_BYTES = 96;
const STAY = 12;
const LIMIT: f32 = 1e6;
const TABLE_BYTES = 4 * 256 * 256;
/** Above what the largest program can use. */
const MOST_SLOTS = 256;
const MOST_TABLES = 8;

// A value for each lane.
export const height = memory.data(LANES_BYTES, 16);
export const dx = memory.data(LANES_BYTES, 16);
export const dy = memory.data(LANES_BYTES, 16);
export const noise = memory.data(LANES_BYTES, 16);
export const SCORES = memory.data(LANES_BYTES, 16);
/** For each register its next value, and for each table the address read and the amount to add. */
export const NEXT = memory.data(MOST_SLOTS * LANES_BYTES, 16);
export const ADDRESSES = memory.data(MOST_TABLES * LANES_BYTES, 16);
export const AMOUNTS = memory.data(MOST_TABLES * LANES_BYTES, 16);
const SALTS = memory.data(LANES_BYTES, 16);
const CELL_BITS = memory.data(LANES_BYTES, 16);

// One value for all lanes.
export const here = memory.data(4, 4);
export const grain = memory.data(4, 4);
export const game = memory.data(4, 4);
export const last = memory.data(4, 4);
export const time = memory.data(4, 4);
export const CONSTANTS = memory.data(4 * MOST_SLOTS, 16);
export const REGISTERS = memory.data(4 * MOST_SLOTS, 16);
export const TABLES = memory.data(MOST_TABLES * TABLE_BYTES, 16);

/** The order in which the referee's vectors hold the cells; 14 takes the forager's own lane. */
const CELL_OF_LANE = memory.data<u8>([
  0, 1, 2, 3, 5, 6, 7, 8, 10, 11, 14, 13, 15, 16, 17, 18, 20, 21, 22, 23, 4, 9, 19, 24,
]);
const OFFSET_OF_CELL = memory.data(25);

for (let lane = 0; lane < 24; lane++) {
  const cell = i32(load<u8>(lane, CELL_OF_LANE));
  store<u8>(cell, 4 * lane, OFFSET_OF_CELL);
  store<f32>(4 * lane, f32((cell % 5) - 2), dx);
  store<f32>(4 * lane, f32(cell / 5 - 2), dy);
  store<u32>(4 * lane, u32(cell) * 2654435769, SALTS);
  store<i32>(4 * lane, 1 << cell, CELL_BITS);
}

let registerCount = 0;
let tableCount = 0;
let roll: u32 = 0;

export function reset(registers: i32, tables: i32): void {
  registerCount = registers;
  tableCount = tables;
  roll = 0;
  memory.fill(REGISTERS, 0, 4 * registers);
  memory.fill(TABLES, 0, tables * TABLE_BYTES);
}

function layOut(at: usize, heights: v128, rolls: v128): void {
  v128.store(at, f32x4.convert_i32x4_s(heights), height);
  const mixed = i32x4.mul(v128.xor(rolls, v128.load(at, SALTS)), i32x4.splat(1597334677));
  v128.store(at, f32x4.convert_i32x4_s(i32x4.shr_u(mixed, 27)), noise);
}

/** Four scores, with minus infinity for a cell that cannot be entered. */
function legalScores(at: usize): v128 {
  const isBlocked = f32x4.lt(v128.load(at, height), f32x4.splat(0));
  return v128.bitselect(f32x4.splat(-Infinity), v128.load(at, SCORES), isBlocked);
}

function bitsOfBest(at: usize, scores: v128, top: v128): v128 {
  return v128.and(f32x4.eq(scores, top), v128.load(at, CELL_BITS));
}

/** The lowest-numbered of the cells with the highest score. */
function bestCell(): i32 {
  const a = inline.always(legalScores(0));
  const b = inline.always(legalScores(16));
  const c = inline.always(legalScores(32));
  const d = inline.always(legalScores(48));
  const e = inline.always(legalScores(64));
  const f = inline.always(legalScores(80));
  let top = f32x4.pmax(f32x4.pmax(f32x4.pmax(a, b), f32x4.pmax(c, d)), f32x4.pmax(e, f));
  top = f32x4.pmax(top, v128.shuffle<f32>(top, top, 2, 3, 0, 1));
  top = f32x4.pmax(top, v128.shuffle<f32>(top, top, 1, 0, 3, 2));
  if (f32x4.extract_lane(top, 0) === -Infinity) return STAY;
  let bits = v128.or(inline.always(bitsOfBest(0, a, top)), inline.always(bitsOfBest(16, b, top)));
  bits = v128.or(bits, inline.always(bitsOfBest(32, c, top)));
  bits = v128.or(bits, inline.always(bitsOfBest(48, d, top)));
  bits = v128.or(bits, inline.always(bitsOfBest(64, e, top)));
  bits = v128.or(bits, inline.always(bitsOfBest(80, f, top)));
  const halves = i64x2.extract_lane(bits, 0) | i64x2.extract_lane(bits, 1);
  return ctz(i32(halves) | i32(halves >> 32));
}

function remember(cell: i32): void {
  const lane = i32(load<u8>(cell, OFFSET_OF_CELL));
  for (let i = 0; i < registerCount; i++) {
    store<f32>(4 * i, load<f32>(i * LANES_BYTES + lane, NEXT), REGISTERS);
  }
  for (let i = 0; i < tableCount; i++) {
    const address = i * TABLE_BYTES + load<i32>(i * LANES_BYTES + lane, ADDRESSES);
    let sum = load<f32>(address, TABLES) + load<f32>(i * LANES_BYTES + lane, AMOUNTS);
    if (abs(sum) > LIMIT) sum = copysign(LIMIT, sum);
    store<f32>(address, sum, TABLES);
  }
}

/** Has the signature of `ask` in referee.as.ts. The scoring code is at index 0 of the table. */
export function forage(
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  e: v128,
  a5: i32,
  b5: i32,
  c5: i32,
  d5: i32,
  e5: i32,
  grainFound: i32,
  gameFound: i32,
  lastFound: i32,
  timeLeft: i32,
): i32 {
  roll = roll * 1664525 + 1013904223;
  const rolls = i32x4.splat(roll);
  inline.always(layOut(0, a, rolls));
  inline.always(layOut(16, b, rolls));
  inline.always(layOut(32, i32x4.replace_lane(c, 2, c5), rolls));
  inline.always(layOut(48, d, rolls));
  inline.always(layOut(64, e, rolls));
  inline.always(layOut(80, i32x4(a5, b5, d5, e5), rolls));
  store<f32>(here, f32(i32x4.extract_lane(c, 2)));
  store<f32>(grain, f32(grainFound));
  store<f32>(game, f32(gameFound));
  store<f32>(last, f32(lastFound));
  store<f32>(time, f32(timeLeft));
  call_indirect<void>(0);
  const cell = inline.always(bestCell());
  if (cell !== STAY) inline.always(remember(cell));
  return cell;
}
