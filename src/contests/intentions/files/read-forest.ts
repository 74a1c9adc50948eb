import { SaxesParser } from "saxes";
import type { TextFile } from "../../../core/contest.ts";
import { InputError, plural, quote, unknownName } from "../../../core/errors.ts";
import { ACTION, type Forest, type Literal } from "../forest.ts";
import { ForestBuilder } from "../forest-builder.ts";
import { ELEMENT_BY_NAME, ELEMENTS, type Element } from "./elements.ts";

const MOST_NODES = 5_000_000;
/** The rules recurse once a level, so this keeps them far from the end of the stack. */
const MOST_NESTING = 1000;

const PARTIAL_ORDER_ATTRIBUTES = ["prob", "prerequisite", "dependent"];
const SCHEMA_ATTRIBUTE = /^(xmlns|xsi)(:|$)/;
const EMPTY_CONDITION = /^\s*(null\s*)?(;\s*)?$/i;
/** The name is matched lazily, because it may hold brackets and commas itself. */
const NEXT_LITERAL = /\s*\((.+?),\s*(true|false)\s*\)[\s,;]*/iy;

type Attributes = Record<string, string | undefined>;

class ForestReader {
  private readonly parser = new SaxesParser();
  private readonly builder = new ForestBuilder(MOST_NODES, () =>
    this.error(`a forest may have at most ${plural(MOST_NODES, "node")}. Split it.`),
  );
  private readonly declared = new Map<string, Literal>();
  private readonly enclosing: Element[] = [];
  private hasEnvironment = false;
  private readonly path: string;
  private line = 1;

  constructor(path: string) {
    this.path = path;
  }

  read(text: string): Forest {
    const { parser } = this;
    // XML forbids blank lines above its declaration, but they leave no doubt about the meaning.
    const xml = text.trimStart();
    const linesAbove = text.slice(0, text.length - xml.length).split("\n").length - 1;
    const here = () => {
      this.line = linesAbove + parser.line;
    };
    parser.on("error", ({ message }) => {
      here();
      throw this.error(`broken XML: ${message.replace(/^\d+:\d+: /, "").slice(0, 200)}`);
    });
    parser.on("doctype", (doctype) => {
      here();
      if (doctype.includes("["))
        throw this.error("a DOCTYPE may not declare entities or defaults. Remove it.");
    });
    const refuseText = (content: string) => {
      if (content.trim() === "") return;
      here();
      throw this.error(`stray text ${quote(content.trim())}. A forest holds only elements.`);
    };
    parser.on("text", refuseText);
    parser.on("cdata", refuseText);
    parser.on("opentagstart", here);
    parser.on("opentag", (tag) => this.open(tag.name, tag.attributes));
    parser.on("closetag", () => {
      if (this.enclosing.pop()?.node) this.builder.close();
    });
    parser.write(xml).close();
    const forest = this.builder.build();
    if (forest.roots.length === 0) throw this.error("the forest has no Goal. Add at least one.");
    return forest;
  }

  private error(message: string): InputError {
    return new InputError(message, { file: this.path, line: this.line });
  }

  private unknown(what: string, name: string, known: readonly string[]): InputError {
    return unknownName(what, name, known, { file: this.path, line: this.line });
  }

  private dialect(name: string, sign: string): InputError {
    const remedy = "Use the competition, SQ-MCTS or current GenGPT dialect.";
    return this.error(`the ${name} dialect (${sign}) is outside the competition. ${remedy}`);
  }

  private open(tag: string, given: Attributes): void {
    const element = this.placed(tag);
    const attributes = this.checked(element, given);
    if (element.name === "Environment") this.hasEnvironment = true;
    if (element.name === "Literal") this.declare(attributes);
    if (!element.node) return;
    if (!this.hasEnvironment) throw this.dialect("GenGPT 2016", "no Environment above the goals");
    if (!EMPTY_CONDITION.test(attributes["in-condition"] ?? "")) {
      throw this.error("an in-condition is outside the competition. Remove it or leave it empty.");
    }
    const { kind, condition } = element.node;
    // A plan's postcondition only sums up its actions, so it is not executed.
    const effect = kind === ACTION ? this.literals(attributes.postcondition) : [];
    this.builder.open(kind, attributes.name ?? "", this.literals(attributes[condition]), effect);
  }

  private placed(tag: string): Element {
    const folded = tag.toLowerCase();
    const element = ELEMENT_BY_NAME.get(folded);
    if (folded === "parallel_composition") throw this.dialect("GenGPT 2016", tag);
    if (!element)
      throw this.unknown(
        "element",
        tag,
        ELEMENTS.map(({ name }) => name),
      );
    const parent = this.enclosing.at(-1)?.name;
    if (parent ? !element.parents.includes(parent) : element.parents.length > 0) {
      const right = element.parents.length > 0 ? `in ${element.parents.join(" or ")}` : "outermost";
      throw this.error(
        `${element.name} cannot be ${parent ? `in ${parent}` : "outermost"}. It goes ${right}.`,
      );
    }
    if (this.enclosing.push(element) > MOST_NESTING) {
      throw this.error(`elements nest more than ${MOST_NESTING} deep. Flatten the tree.`);
    }
    return element;
  }

  /** An unknown attribute is an error, or a misspelt precondition would silently be empty. */
  private checked(element: Element, given: Attributes): Attributes {
    const attributes: Attributes = {};
    for (const key in given) {
      const folded = key.toLowerCase();
      if (PARTIAL_ORDER_ATTRIBUTES.includes(folded)) {
        throw this.dialect("partially ordered", `attribute ${key}`);
      }
      if (folded in attributes) throw this.error(`${quote(key)} is given twice. Keep one.`);
      if (element.attributes.includes(folded)) attributes[folded] = given[key];
      else if (!SCHEMA_ATTRIBUTE.test(key)) {
        throw this.unknown(`${element.name} attribute`, key, element.attributes);
      }
    }
    return attributes;
  }

  private declare({ name = "", stochastic = "false", initval, value }: Attributes): void {
    const key = name.trim();
    if (key === "") throw this.error("a Literal needs a name.");
    if (this.declared.has(key)) throw this.error(`${quote(key)} is declared twice. Keep one.`);
    if ((initval === undefined) === (value === undefined)) {
      throw this.error(`${quote(key)} needs either an initVal or a value.`);
    }
    const start = this.word("the initial value", initval ?? value, ["true", "false", "random"]);
    const changes = this.word("stochastic", stochastic, ["true", "false"]) === "true";
    const initial = start === "random" ? start : start === "true";
    this.declared.set(key, this.builder.declare(key, initial, changes));
  }

  private word(what: string, text = "", words: readonly string[]): string {
    const word = text.trim().toLowerCase();
    if (words.includes(word)) return word;
    throw this.error(`${what} must be one of ${words.join(", ")}, not ${quote(text)}.`);
  }

  private literals(text = ""): Literal[] {
    const literals: Literal[] = [];
    if (EMPTY_CONDITION.test(text)) return literals;
    NEXT_LITERAL.lastIndex = 0;
    while (NEXT_LITERAL.lastIndex < text.length) {
      const match = NEXT_LITERAL.exec(text);
      if (!match) {
        throw this.error(
          `cannot read the condition ${quote(text)}. Write it as (a,true), (b,false);`,
        );
      }
      const name = match[1].trim();
      const positive = this.declared.get(name);
      if (positive === undefined) {
        throw this.error(
          `undeclared variable ${quote(name)}. Add a Literal for it to the Environment.`,
        );
      }
      literals.push(match[2].toLowerCase() === "true" ? positive : positive ^ 1);
    }
    return literals;
  }
}

/** Reads the competition, SQ-MCTS and current GenGPT dialects, and refuses the others by name. */
export function readForest({ path, text }: TextFile): Forest {
  return new ForestReader(path).read(text);
}
