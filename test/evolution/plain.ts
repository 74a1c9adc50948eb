// The forager language read straight from its description, with no compiling and no sharing.
import { DESIGNED } from "../../src/contests/forage/training/designed.ts";

const single = Math.fround;
const limit = (value) => Math.max(-1e6, Math.min(1e6, single(value)));
const index = (value) => ((Math.trunc(value) % 256) + 256) % 256;

/** A function of one cell's inputs. It adds to `changes` what choosing that cell would do. */
function interpret(tree) {
  if (typeof tree === "number") return () => single(tree);
  if (typeof tree === "string") {
    return tree in DESIGNED ? interpret(DESIGNED[tree].tree) : (inputs) => inputs[tree];
  }
  const children = tree.slice(1).map(interpret);
  const state = new Map();
  return (inputs, changes) => {
    const [a, b, c, d] = children.map((child) => child(inputs, changes));
    const place = tree[0] === "memory" ? index(a) * 256 + index(b) : 0;
    const r = state.get(place) ?? 0;
    const keep = (value, result = value) => {
      changes.push(() => state.set(place, value));
      return result;
    };
    switch (tree[0]) {
      case "add":
        return single(a + b);
      case "subtract":
        return single(a - b);
      case "times":
        return limit(a * b);
      case "least":
        return Math.min(a, b);
      case "most":
        return Math.max(a, b);
      case "distance":
        return Math.abs(single(a - b));
      case "near":
        return Math.max(0, single(c - Math.abs(single(a - b))));
      case "choose":
        return a > b ? c : d;
      case "previous":
        return keep(a, r);
      case "total":
        return keep(limit(r + a));
      case "fade":
        return keep(limit(a + limit(r * b)));
      case "hold":
        return keep(a > 0 ? b : r);
      case "memory":
        return keep(limit(r + c), r);
    }
  };
}

export function plainForager(forager) {
  const terms = forager.map(([weight, tree]) => interpret(["times", weight, tree]));
  let roll = 0;
  return (grid, { grain, game, last, time }) => {
    roll = (Math.imul(roll, 1664525) + 1013904223) | 0;
    let best = { cell: 12, score: -Infinity, changes: [] };
    for (const [cell, height] of grid.entries()) {
      if (cell === 12 || height < 0) continue;
      const noise = Math.imul(roll ^ Math.imul(cell, 2654435769), 1597334677) >>> 27;
      const [dx, dy] = [(cell % 5) - 2, Math.floor(cell / 5) - 2];
      const inputs = { height, dx, dy, noise, here: grid[12], grain, game, last, time };
      const changes = [];
      const score = terms.reduce((sum, term) => single(sum + term(inputs, changes)), 0);
      if (score > best.score) best = { cell, score, changes };
    }
    for (const change of best.changes) change();
    return best.cell;
  };
}

/** The evolved program that an entry's first comment records. */
export function readForager(source) {
  const text = /of the score:(.*?)\*\//s.exec(source)[1];
  const words = text.match(/[()]|[^\s()*]+/g);
  const read = () => {
    const word = words.shift();
    if (word !== "(") return Number.isNaN(Number(word)) ? word : Number(word);
    const tree = [];
    while (words[0] !== ")") tree.push(read());
    words.shift();
    return tree;
  };
  const forager = [];
  while (words.length > 0) forager.push([read(), read()]);
  return forager;
}
