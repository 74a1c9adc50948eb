// Writes a forager as ANSI C that makes the same moves as machine.as.ts with its compiled scoring.
import { Circuit, type Step } from "./circuit.ts";
import { DESIGNED } from "./designed.ts";
import { type Forager, foragerText, LIMIT, MEMORY_SIDE } from "./language.ts";

const MOST = `${LIMIT.toExponential()}f`;

/** In the order of declaration. Each is written only if it is used, or gcc would warn. */
const FUNCTIONS = {
  least: "static float least(float a, float b) { return b < a ? b : a; }",
  most: "static float most(float a, float b) { return a < b ? b : a; }",
  distance: "static float distance(float a, float b) { return a < b ? b - a : a - b; }",
  choose: "static float choose(float a, float b, float c, float d) { return a > b ? c : d; }",
  limit: `static float limit(float a) { return a > ${MOST} ? ${MOST} : a < -${MOST} ? -${MOST} : a; }`,
  times: "static float times(float a, float b) { return limit(a * b); }",
  wrap: `static int wrap(float a) { return (int)((unsigned long)(long)a % ${MEMORY_SIDE}); }`,
  hash: `/* From 0 to 31. */
static float hash(unsigned long roll, int cell)
{
    return (float)((((roll ^ (cell * 2654435769UL)) * 1597334677UL) & 0xffffffffUL) >> 27);
}`,
};

/** The inputs that are not arguments of Next_Move, each of which becomes a variable. */
const DERIVED: Partial<Record<Step["kind"], string>> = {
  height: "(float)grid[cell]",
  dx: "(float)(cell % 5 - 2)",
  dy: "(float)(cell / 5 - 2)",
  noise: "hash(roll, cell)",
  here: "(float)grid[12]",
};

/** A longer expression gets a variable of its own. */
const LONGEST_INLINE = 56;

const literal = (value: number) => `${value}${Number.isInteger(value) ? ".0" : ""}f`;
const indented = (lines: readonly string[]) => lines.map((line) => line && `    ${line}`);

function expressionOf({ kind, slot }: Step, args: readonly string[], circuit: Circuit): string {
  if (kind === "constant") return literal(circuit.constants[slot]);
  if (kind === "register") return `r${slot}`;
  if (kind === "memory") return `table${slot}[wrap(${args[0]})][wrap(${args[1]})]`;
  if (kind === "add") return `(${args[0]} + ${args[1]})`;
  if (kind === "subtract") return `(${args[0]} - ${args[1]})`;
  return args.length > 0 ? `${kind}(${args.map(bare).join(", ")})` : (DERIVED[kind] ?? kind);
}

/** Without the brackets of a sum or a difference. */
function bare(expression: string): string {
  return /^\((?!float\))/.test(expression) ? expression.slice(1, -1) : expression;
}

/** How to refer to each step, and the variables for once a move and once a cell. */
function nameSteps(circuit: Circuit) {
  const { steps, terms, registers, tables, designed } = circuit;
  const kept = tables.flatMap(({ read, amount }) => [...steps[read].args, amount]);
  const uses = [...steps.flatMap(({ args }) => args), ...terms, ...registers, ...kept];
  const texts: string[] = [];
  const [perMove, perCell]: string[][] = [[], []];
  for (const [i, step] of steps.entries()) {
    const args = step.args.map((arg) => texts[arg]);
    const text = expressionOf(step, args, circuit);
    const isShared = args.length > 0 && uses.indexOf(i) !== uses.lastIndexOf(i);
    const input = designed.get(i);
    const isLong = text.length > LONGEST_INLINE && !terms.includes(i);
    const name = input ?? (step.kind in DERIVED ? step.kind : (isShared || isLong) && `v${i}`);
    texts.push(name || text);
    if (!name) continue;
    const declarations = step.perCell ? perCell : perMove;
    if (input) declarations.push(`/* Designed: ${DESIGNED[input].meaning}. */`);
    declarations.push(`float ${name} = ${bare(text)};`);
  }
  return { texts: texts.map(bare), perMove, perCell };
}

function bodyOf(circuit: Circuit): string[] {
  const { steps, terms, registers, tables } = circuit;
  const { texts, perMove, perCell } = nameSteps(circuit);
  const isRandom = steps.some(({ kind }) => kind === "noise");
  // What the best cell so far would leave in the registers and tables.
  const groups = [
    registers.map((next, i) => [`next${i}`, texts[next]]),
    ...tables.map(({ read, amount }, i) => [
      [`row${i}`, texts[steps[read].args[0]]],
      [`column${i}`, texts[steps[read].args[1]]],
      [`amount${i}`, texts[amount]],
    ]),
  ];
  const notes = groups.flat();
  const eachCell = [
    ...perCell,
    "float score;",
    "if (cell == 12 || grid[cell] < 0) continue;",
    ...terms.map((term, i) => `score ${i > 0 ? "+=" : "="} ${texts[term]};`),
    "if (best == 12 || score > top) {",
    ...indented(["best = cell;", "top = score;", ...notes.map((note) => `${note.join(" = ")};`)]),
    "}",
  ];
  const updates = [
    ...registers.map((_, i) => `r${i} = next${i};`),
    ...tables.map((_, i) => {
      const place = `table${i}[wrap(row${i})][wrap(column${i})]`;
      return `${place} = limit(${place} + amount${i});`;
    }),
  ];
  return [
    ...(isRandom ? ["static unsigned long roll;"] : []),
    ...(registers.length > 0
      ? [`static float ${registers.map((_, i) => `r${i}`).join(", ")};`]
      : []),
    ...tables.map((_, i) => `static float table${i}[${MEMORY_SIDE}][${MEMORY_SIDE}];`),
    ...perMove,
    ...(notes.length > 0 ? ["/* What the best cell so far would leave in memory. */"] : []),
    ...groups
      .filter((group) => group.length > 0)
      .map((group) => `float ${group.map(([name]) => `${name} = 0`).join(", ")};`),
    "float top = 0;",
    "int cell, best = 12;",
    "",
    ...(isRandom ? ["roll = (roll * 1664525UL + 1013904223UL) & 0xffffffffUL;"] : []),
    "for (cell = 0; cell < 25; cell++) {",
    ...indented(eachCell),
    "}",
    ...(updates.length > 0 ? ["if (best != 12) {", ...indented(updates), "}"] : []),
    "return best;",
  ];
}

/** The remarks may hold a user's text, which must not end the comment or form a trigraph. */
function comment(remarks: readonly string[]): string {
  const lines = remarks.map((line) => ` * ${line.replace(/\*(?=\/)|\/(?=\*)|\?(?=\?)/g, "$&''")}`);
  return ["/*", ...lines.map((line) => line.trimEnd()), " */"].join("\n");
}

export function toC(forager: Forager, remarks: readonly string[] = []): string {
  const body = indented(bodyOf(new Circuit(forager))).join("\n");
  // Every term is a product, and every product is limited.
  const used = Object.entries(FUNCTIONS).filter(
    ([name]) => name === "limit" || body.includes(`${name}(`),
  );
  const about = comment([
    ...remarks,
    "",
    "It scores each cell that it may enter and jumps to the best. The evolved terms of the score:",
    ...foragerText(forager).map((line) => `  ${line}`),
  ]);
  return `${about}

${used.map(([, definition]) => definition).join("\n")}

int Next_Move(int *grid, int grain, int game, int last, int time)
{
${body}
}
`;
}
