// The little of WebAssembly's binary format that scoring code needs.

/** Bytes, nested as deeply as is convenient. */
export type Code = number | readonly Code[];

function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];
}

/** Of a value that is not negative. */
function signed(value: number): number[] {
  return value < 64 ? [value] : [(value & 127) | 128, ...signed(value >>> 7)];
}

const simd = (opcode: number): Code => [0xfd, unsigned(opcode)];
const WORD_ALIGNED = 2;
const access = (opcode: Code) => (offset: number) => [opcode, WORD_ALIGNED, unsigned(offset)];

export const local = {
  get: (index: number): Code => [0x20, unsigned(index)],
  set: (index: number): Code => [0x21, unsigned(index)],
  tee: (index: number): Code => [0x22, unsigned(index)],
};

export const i32 = {
  constant: (value: number): Code => [0x41, signed(value)],
  load: access(0x28),
  below: 0x49,
  add: 0x6a,
};

export const v128 = {
  load: access(simd(0x00)),
  loadSplat: access(simd(0x09)),
  store: access(simd(0x0b)),
  loadLane: (offset: number, lane: number): Code => [access(simd(0x56))(offset), lane],
  and: simd(0x4e),
  or: simd(0x50),
  select: simd(0x52),
};

export const i32x4 = {
  splat: simd(0x11),
  lane: (lane: number): Code => [simd(0x1b), lane],
  shiftLeft: simd(0xab),
  truncate: simd(0xf8),
};

export const f32x4 = {
  constant: (value: number): Code => [
    [0x43, ...new Uint8Array(Float32Array.of(value).buffer)],
    simd(0x13),
  ],
  above: simd(0x44),
  abs: simd(0xe0),
  add: simd(0xe4),
  subtract: simd(0xe5),
  multiply: simd(0xe6),
  least: simd(0xea),
  most: simd(0xeb),
};

/** Runs `body` again for as long as it leaves true on the stack. */
export const repeat = (body: Code): Code => [0x03, 0x40, body, 0x0d, 0, 0x0b];

function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === "number") bytes.push(code);
  else for (const part of code) flatten(part, bytes);
  return bytes;
}

function sized(code: Code): Code {
  const bytes = flatten(code);
  return [unsigned(bytes.length), bytes];
}

const name = (text: string): Code => sized([...new TextEncoder().encode(text)]);
const sectionOfOne = (id: number, item: Code): Code => [id, sized([1, item])];
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const PREAMBLE = flatten([
  HEADER,
  sectionOfOne(1, [0x60, 0, 0]), // the type of a function without parameters or results
  sectionOfOne(2, [name("machine"), name("memory"), 2, 0, 1]), // the import
  sectionOfOne(3, 0), // a function of that type
  sectionOfOne(7, [name("run"), 0, 0]), // its export
]);

/** A module that imports `machine.memory` and exports `run`. Local 0 is an i32; vectors follow. */
export function moduleOf(vectors: number, body: Code): Uint8Array<ArrayBuffer> {
  const locals = [2, [1, 0x7f], [unsigned(vectors), 0x7b]];
  return Uint8Array.from(flatten([PREAMBLE, sectionOfOne(10, sized([locals, body, 0x0b]))]));
}
