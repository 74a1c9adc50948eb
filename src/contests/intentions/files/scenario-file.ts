import type { TextFile } from "../../../core/contest.ts";
import { InputError, plural, quote, unknownName } from "../../../core/errors.ts";
import { type Forest, literalOf } from "../forest.ts";
import { FIRST_TICK, type Scenario } from "../scenario.ts";

const VERSION = 1;
const KEYS = ["version", "changeRate", "lateGoals", "initial", "arrivals", "changes"];
/** Idle ticks are played one by one, so a slip of the finger must not ask for billions. */
const LAST_TICK = 10_000_000;

export function writeScenario({ variables }: Forest, scenario: Scenario): string {
  const name = (literal: number) => JSON.stringify(variables[literal >> 1].name);
  const value = (literal: number) => (literal & 1) === 1;
  const rows = (items: readonly string[]) => items.map((item) => `\n    ${item}`).join();
  const changes = Array.from({ length: scenario.changes.length / 2 }, (_, index) => {
    const literal = scenario.changes[2 * index + 1];
    return `[${scenario.changes[2 * index]}, ${name(literal)}, ${value(literal)}]`;
  });
  return `{
  "version": ${VERSION},
  "changeRate": ${scenario.changeRate},
  "lateGoals": ${scenario.lateGoals},
  "initial": {${rows(scenario.initial.map((literal) => `${name(literal)}: ${value(literal)}`))}
  },
  "arrivals": [${scenario.arrivals.join(", ")}],
  "changes": [${rows(changes)}
  ]
}
`;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isTick(value: unknown): value is number {
  return (
    typeof value === "number" &&
    Number.isInteger(value) &&
    value >= FIRST_TICK &&
    value <= LAST_TICK
  );
}

function parse({ path, text }: TextFile): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /position (\d+)/.exec(message)?.[1];
    const line = position ? text.slice(0, Number(position)).split("\n").length : undefined;
    throw new InputError(`broken JSON: ${message.replace(/\s+/g, " ")}`, { file: path, line });
  }
}

export function readScenario(file: TextFile, { variables, roots }: Forest): Scenario {
  const place = { file: file.path };
  const wrong = (message: string) => new InputError(message, place);
  const json = parse(file);
  if (!isRecord(json) || json.version !== VERSION) {
    throw wrong(`a scenario is an object with "version": ${VERSION}.`);
  }
  const stray = Object.keys(json).find((key) => !KEYS.includes(key));
  if (stray !== undefined) throw unknownName("key", stray, KEYS, place);

  const share = (key: string) => {
    const value = json[key];
    if (typeof value === "number" && value >= 0 && value <= 1) return value;
    throw wrong(`${key} must be a number from 0 to 1.`);
  };
  const indexOf = new Map(variables.map(({ name }, index) => [name, index]));
  const literal = (name: unknown, value: unknown, where: string) => {
    const variable = indexOf.get(name as string);
    if (variable === undefined) {
      throw wrong(`${where} names ${quote(String(name))}, which the forest does not declare.`);
    }
    if (typeof value !== "boolean")
      throw wrong(`${where} must make ${quote(String(name))} true or false.`);
    return literalOf(variable, value);
  };

  const { initial, arrivals, changes } = json;
  const ticks = `from ${FIRST_TICK} to ${LAST_TICK.toLocaleString("en-US")}`;
  if (!isRecord(initial))
    throw wrong("initial must be an object that gives each variable a value.");
  for (const [name, value] of Object.entries(initial)) literal(name, value, "initial");
  if (!Array.isArray(arrivals) || arrivals.length !== roots.length || !arrivals.every(isTick)) {
    throw wrong(
      `arrivals must list ${plural(roots.length, "tick")} ${ticks}, one for each top-level goal.`,
    );
  }
  if (!Array.isArray(changes)) throw wrong("changes must be a list of [tick, variable, value].");
  const timed = changes.map((change: unknown, index) => {
    const where = `change ${index + 1}`;
    if (!Array.isArray(change) || change.length !== 3 || !isTick(change[0])) {
      throw wrong(`${where} must be [tick, variable, value], with a tick ${ticks}.`);
    }
    return [change[0], literal(change[1], change[2], where)];
  });
  return {
    changeRate: share("changeRate"),
    lateGoals: share("lateGoals"),
    initial: variables.map(({ name }) => literal(name, initial[name], "initial")),
    arrivals,
    changes: timed.sort((a, b) => a[0] - b[0]).flat(),
  };
}
