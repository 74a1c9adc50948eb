import {
  ACTION,
  childrenOf,
  conditionOf,
  effectOf,
  type Forest,
  GOAL,
  literalText,
} from "../forest.ts";

const TAGS = ["Goal", "Plan", "Action"];

function attribute(name: string, value: string): string {
  return ` ${name}="${value.replace(/[&<>"\t\n\r]/g, (found) => `&#${found.charCodeAt(0)};`)}"`;
}

/** The competition's dialect. */
export function writeForest(forest: Forest): string {
  const lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<Forest>", "  <Environment>"];
  for (const { name, stochastic, initial } of forest.variables) {
    lines.push(
      `    <Literal${attribute("name", name)} stochastic="${stochastic}" initVal="${initial}" />`,
    );
  }
  lines.push("  </Environment>");

  function conjunction(name: string, literals: Int32Array): string {
    const texts = Array.from(literals, (literal) => literalText(forest, literal));
    return texts.length > 0 ? attribute(name, `${texts.join(", ")};`) : "";
  }

  function write(node: number, indent: string): void {
    const kind = forest.kind[node];
    const attributes =
      attribute("name", forest.names[node]) +
      conjunction(kind === GOAL ? "goal-condition" : "precondition", conditionOf(forest, node)) +
      conjunction("postcondition", effectOf(forest, node));
    lines.push(`${indent}<${TAGS[kind]}${attributes}${kind === ACTION ? " />" : ">"}`);
    for (const child of childrenOf(forest, node)) write(child, `${indent}  `);
    if (kind !== ACTION) lines.push(`${indent}</${TAGS[kind]}>`);
  }

  for (const root of forest.roots) write(root, "  ");
  return `${lines.join("\n")}\n</Forest>\n`;
}
