import { resolve, sep } from "node:path";

export interface Named {
  readonly name: string;
  /** Where it came from. */
  readonly path: string;
}

/** Tells namesakes apart by the last part in which their paths differ, or else by a number. */
export function distinctNames(items: readonly Named[]): string[] {
  const namesakes = new Map<string, string[][]>();
  const parts = items.map(({ name, path }) => {
    const reversed = resolve(path).split(sep).reverse();
    namesakes.set(name, [...(namesakes.get(name) ?? []), reversed]);
    return reversed;
  });
  const used = new Set<string>();
  return items.map(({ name }, i) => {
    const paths = namesakes.get(name) ?? [];
    const part = parts[i].find((own, depth) => paths.some((other) => other[depth] !== own));
    const wanted = part ? `${part}/${name}` : name;
    let distinct = wanted;
    for (let copy = 2; used.has(distinct); copy++) distinct = `${wanted} (${copy})`;
    used.add(distinct);
    return distinct;
  });
}
