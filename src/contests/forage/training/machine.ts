// Compiles a forager's scoring to WebAssembly that works on four cells at a time.
import { MOVES } from "../referee.ts";
import { Circuit, type Step } from "./circuit.ts";
import {
  type Forager,
  INPUTS,
  type Input,
  isInput,
  LIMIT,
  MEMORY_SIDE,
  type Tree,
} from "./language.ts";
import kernelBytes from "./machine.wasm.ts";
import { type Code, f32x4, i32, i32x4, local, moduleOf, repeat, v128 } from "./wasm.ts";

type Address =
  Input | "SCORES" | "NEXT" | "ADDRESSES" | "AMOUNTS" | "CONSTANTS" | "REGISTERS" | "TABLES";

interface Kernel extends Record<Address, { readonly value: number }> {
  readonly memory: WebAssembly.Memory;
  readonly table: WebAssembly.Table;
  readonly forage: WebAssembly.ExportValue;
  reset(registers: number, tables: number): void;
}

const kernel = new WebAssembly.Instance(new WebAssembly.Module(kernelBytes))
  .exports as unknown as Kernel;
const constants = new Float32Array(kernel.memory.buffer, kernel.CONSTANTS.value);

const VECTOR_BYTES = 16;
const LANES_BYTES = 6 * VECTOR_BYTES;
const TABLE_BYTES = 4 * MEMORY_SIDE ** 2;
/** Locals: the byte offset of the four cells in hand, a table's addresses, and then the steps. */
const [OFFSET, ADDRESS, FIRST_STEP] = [0, 1, 2];

const stepValue = (step: number) => local.get(FIRST_STEP + step);
const shared = (address: number): Code => [i32.constant(0), v128.loadSplat(address)];
const limit = [f32x4.constant(LIMIT), f32x4.least, f32x4.constant(-LIMIT), f32x4.most];

function keep(array: Address, slot: number, value: Code): Code {
  return [local.get(OFFSET), value, v128.store(kernel[array].value + slot * LANES_BYTES)];
}

/** Byte offsets into a table. */
function addressOf({ args: [row, column] }: Step): Code {
  const index = (step: number, shift: number) => [
    [stepValue(step), i32x4.truncate, i32.constant(MEMORY_SIDE - 1), i32x4.splat, v128.and],
    [i32.constant(shift), i32x4.shiftLeft],
  ];
  return [index(row, Math.log2(4 * MEMORY_SIDE)), index(column, 2), v128.or];
}

/** WebAssembly has no gather, so each lane is loaded into the last one's vector. */
function gather(step: Step): Code {
  const table = kernel.TABLES.value + step.slot * TABLE_BYTES;
  const addresses = [3, 2, 1, 0].map((lane) => [local.get(ADDRESS), i32x4.lane(lane)]);
  const loads = [1, 2, 3].map((lane) => v128.loadLane(table, lane));
  return [addressOf(step), local.set(ADDRESS), addresses, v128.loadSplat(table), loads];
}

function compute(step: Step, overflows: boolean): Code {
  const [a, b, c, d] = step.args.map(stepValue);
  switch (step.kind) {
    case "constant":
      return shared(kernel.CONSTANTS.value + 4 * step.slot);
    case "register":
      return shared(kernel.REGISTERS.value + 4 * step.slot);
    case "memory":
      return gather(step);
    case "add":
    case "subtract":
    case "least":
    case "most":
      return [a, b, f32x4[step.kind]];
    case "times":
      return [a, b, f32x4.multiply, overflows ? limit : []];
    case "limit":
      return [a, limit];
    case "distance":
      return [a, b, f32x4.subtract, f32x4.abs];
    case "choose":
      return [c, d, a, b, f32x4.above, v128.select];
    default: {
      const address = kernel[step.kind].value;
      return step.perCell ? [local.get(OFFSET), v128.load(address)] : shared(address);
    }
  }
}

function compile(
  { steps, terms, registers, tables }: Circuit,
  overflows: readonly boolean[],
): WebAssembly.ExportValue {
  const computeAll = (perCell: boolean) =>
    steps.map((step, i) =>
      step.perCell === perCell ? [compute(step, overflows[i]), local.set(FIRST_STEP + i)] : [],
    );
  const score = terms.map((term, i) => [stepValue(term), i > 0 ? f32x4.add : []]);
  const eachVector = [
    computeAll(true),
    keep("SCORES", 0, score),
    registers.map((next, slot) => keep("NEXT", slot, stepValue(next))),
    tables.map(({ read, amount }, slot) => [
      keep("ADDRESSES", slot, addressOf(steps[read])),
      keep("AMOUNTS", slot, stepValue(amount)),
    ]),
    [local.get(OFFSET), i32.constant(VECTOR_BYTES), i32.add, local.tee(OFFSET)],
    [i32.constant(LANES_BYTES), i32.below],
  ];
  const bytes = moduleOf(FIRST_STEP + steps.length, [computeAll(false), repeat(eachVector)]);
  const machine = { memory: kernel.memory };
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { machine }).exports.run;
}

/** For each step, whether it is a product that might reach the limit. The others skip the check. */
function mayOverflow({ steps, constants }: Circuit): boolean[] {
  // On each step's magnitude. No argument of Next_Move exceeds the number of moves.
  const bounds: number[] = [];
  return steps.map(({ kind, args, slot, perCell }) => {
    const [a, b, c, d] = args.map((arg) => bounds[arg]);
    let bound = a + b;
    if (kind === "constant") bound = Math.abs(constants[slot]);
    else if (kind === "register") bound = Infinity;
    else if (kind === "memory" || kind === "limit") bound = LIMIT;
    else if (kind === "choose") bound = Math.max(c, d);
    else if (kind === "times") bound = a * b;
    else if (isInput(kind as Tree)) bound = perCell ? INPUTS[kind as Input].reach : MOVES;
    // Half the limit leaves room for rounding.
    const overflows = kind === "times" && !(bound < LIMIT / 2);
    bounds.push(overflows ? LIMIT : bound);
    return overflows;
  });
}

const MOST_SHAPES_KEPT = 1000;
/** Constants are read from memory, so foragers that differ only in them share their code. */
const compiled = new Map<string, WebAssembly.ExportValue>();

/** Compiles a forager. The result readies it for a new map, and gives what `Referee.play` takes. */
export function prepare(forager: Forager): () => WebAssembly.ExportValue {
  const circuit = new Circuit(forager);
  const { steps, terms, registers, tables } = circuit;
  const overflows = mayOverflow(circuit);
  const shape = JSON.stringify([steps, terms, registers, tables, overflows]);
  const scoring = compiled.get(shape) ?? compile(circuit, overflows);
  // Moving it to the end keeps the map in order of last use.
  compiled.delete(shape);
  compiled.set(shape, scoring);
  if (compiled.size > MOST_SHAPES_KEPT) compiled.delete(compiled.keys().next().value as string);
  return () => {
    constants.set(circuit.constants);
    kernel.reset(registers.length, tables.length);
    kernel.table.set(0, scoring);
    return kernel.forage;
  };
}
