import type { TextFile } from "../../core/contest.ts";
import { InputError, plural, quote } from "../../core/errors.ts";
import { CELLS, type ForageMap, GAME, HIGHEST, IMPASSABLE, SIDE } from "./map.ts";
import { type ForageOptions, fixedStart } from "./options.ts";

interface Layer {
  readonly lowest: number;
  readonly highest: number;
  readonly expected: string;
}

const ELEVATION: Layer = {
  lowest: IMPASSABLE,
  highest: HIGHEST,
  expected: `an elevation from 0 to ${HIGHEST}, or -1 for impassable`,
};
const FOOD: Layer = { lowest: 0, highest: GAME, expected: "0 (none), 1 (grain) or 2 (game)" };

const SHAPE = `A map has ${SIDE} rows of ${SIDE} numbers.`;
const WORD = /[^\s,;|"]+/g;
const LONGEST_TITLE = SIDE / 4;

/** The numbers of a line as the generator writes it, read without making a string of each. */
function plainNumbers(line: string): number[] | undefined {
  const numbers: number[] = [];
  let value = -1;
  let sign = 1;
  for (let i = 0; i <= line.length; i++) {
    const code = i < line.length ? line.charCodeAt(i) : 32;
    if (code >= 48 && code <= 57) value = 10 * Math.max(value, 0) + code - 48;
    else if (code === 45 && value < 0 && sign > 0) sign = -1;
    else if (code !== 32 || (value < 0 && sign < 0)) return undefined;
    else if (value >= 0) {
      numbers.push(sign * value);
      value = -1;
      sign = 1;
    }
  }
  return numbers;
}

function readLayer(file: TextFile, layer: Layer, into: Int16Array | Uint8Array): void {
  let rows = 0;
  let lastLine = 1;
  for (const [index, line] of file.text.split("\n").entries()) {
    const place = { file: file.path, line: index + 1 };
    const words = () => line.match(WORD) ?? [];
    const numbers = plainNumbers(line) ?? words().map((word) => Number(word.replace("−", "-")));
    const isTitle = rows === 0 && numbers.length < LONGEST_TITLE && numbers.some(Number.isNaN);
    if (numbers.length === 0 || isTitle || line.startsWith("#")) continue;
    if (rows === SIDE) throw new InputError(`this is row ${SIDE + 1}. ${SHAPE}`, place);
    for (let column = 0; column < numbers.length; column++) {
      const value = numbers[column];
      if (!(Number.isInteger(value) && value >= layer.lowest && value <= layer.highest)) {
        const found = `number ${column + 1} is ${quote(words()[column])}`;
        throw new InputError(`${found}, but must be ${layer.expected}.`, place);
      }
    }
    if (numbers.length !== SIDE) {
      throw new InputError(`this row has ${plural(numbers.length, "number")}. ${SHAPE}`, place);
    }
    into.set(numbers, SIDE * rows++);
    lastLine = place.line;
  }
  if (rows < SIDE) {
    const place = { file: file.path, line: lastLine };
    throw new InputError(`the file ends after ${plural(rows, "row")}. ${SHAPE}`, place);
  }
}

export function readMap(elevation: TextFile, food: TextFile, options: ForageOptions): ForageMap {
  const map = { elevation: new Int16Array(CELLS), food: new Uint8Array(CELLS) };
  readLayer(elevation, ELEVATION, map.elevation);
  readLayer(food, FOOD, map.food);
  const place = { file: elevation.path };
  if (map.elevation.every((level) => level === IMPASSABLE)) {
    throw new InputError("every cell is impassable, so there is nowhere to start.", place);
  }
  const start = fixedStart(options);
  if (start && map.elevation[start.y * SIDE + start.x] === IMPASSABLE) {
    throw new InputError(`the start ${options.start} is impassable. Choose another.`, place);
  }
  return map;
}

export function writeMap(map: ForageMap): string[] {
  return [map.elevation, map.food].map((layer) =>
    Array.from(
      { length: SIDE },
      (_, y) => `${layer.subarray(y * SIDE, (y + 1) * SIDE).join(" ")}\n`,
    ).join(""),
  );
}
