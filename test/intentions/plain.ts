// The rules written a second time, as plainly as possible and sharing no code with the product:
// an intention is an immutable stack, and a move is found by trying everything.
import { SaxesParser } from "saxes";

function conjunction(text = "") {
  return [...text.matchAll(/\(([^,]+),(true|false)\)/g)].map(([, name, value]) => [
    name,
    value === "true",
  ]);
}

/** Nodes are numbered in document order, which is how moves name them. */
export function parse(xml) {
  const top = { children: [] };
  const open = [top];
  let id = 0;
  const parser = new SaxesParser();
  const isNode = (tag) => ["Goal", "Plan", "Action"].includes(tag.name);
  parser.on("opentag", (tag) => {
    if (!isNode(tag)) return;
    const { precondition, postcondition, "goal-condition": goalCondition } = tag.attributes;
    const node = {
      id: id++,
      type: tag.name,
      condition: conjunction(precondition ?? goalCondition),
      effect: conjunction(postcondition),
      children: [],
    };
    open.at(-1).children.push(node);
    open.push(node);
  });
  parser.on("closetag", (tag) => isNode(tag) && open.pop());
  parser.write(xml).close();
  return top.children;
}

/** `step` is next; `frames` are the adopted plans around it. No step means achieved. */
const fresh = (root) => ({ root, step: root, frames: [], tried: [] });
const holds = (node, world) => node.condition.every(([name, value]) => world[name] === value);

export class PlainRules {
  constructor(rules) {
    this.isCompetition = rules === "competition";
  }

  hasCondition(step) {
    return this.isCompetition && step?.type === "Goal" && step.condition.length > 0;
  }

  isSkipped(step, world) {
    return this.hasCondition(step) && holds(step, world);
  }

  /** The intention after its next step is done. */
  finishStep(intention, world) {
    const frame = intention.frames.at(-1);
    if (!frame) return { ...intention, step: undefined };
    const step = frame.plan.children[frame.plan.children.indexOf(intention.step) + 1];
    if (step) return { ...intention, step };
    const atGoal = { ...intention, step: frame.goal, frames: intention.frames.slice(0, -1) };
    const failed = this.hasCondition(frame.goal) && !holds(frame.goal, world);
    return failed ? atGoal : this.finishStep(atGoal, world);
  }

  skip(intention, world) {
    return this.isSkipped(intention.step, world)
      ? this.skip(this.finishStep(intention, world), world)
      : intention;
  }

  /** A move enters no goal twice. */
  movesFrom(start, world, entered = []) {
    const intention = this.skip(start, world);
    const { step } = intention;
    if (!step) return [{ id: intention.root.id, intention, world }];
    if (step.type === "Action") {
      if (!holds(step, world)) return [];
      const changed = { ...world, ...Object.fromEntries(step.effect) };
      return [{ id: step.id, intention: this.finishStep(intention, changed), world: changed }];
    }
    if (entered.includes(step)) return [];
    return step.children
      .filter((plan) => !intention.tried.includes(plan.id) && holds(plan, world))
      .flatMap((plan) => {
        const adopted = {
          ...intention,
          step: plan.children[0],
          frames: [...intention.frames, { goal: step, plan }],
          tried: [...intention.tried, plan.id],
        };
        const next = adopted.step ? adopted : this.finishStep(adopted, world);
        return this.movesFrom(next, world, [...entered, step]);
      });
  }

  movesOf(intention, world) {
    if (!intention?.step) return [];
    const moves = this.movesFrom(intention, world);
    if (moves.length > 0 || !this.isCompetition) return moves;
    return intention.frames.flatMap(({ goal }, depth) =>
      this.movesFrom({ ...intention, step: goal, frames: intention.frames.slice(0, depth) }, world),
    );
  }

  moves(intentions, world) {
    return intentions.flatMap((intention, index) =>
      this.movesOf(intention, world).map((move) => ({
        ...move,
        intentions: intentions.with(index, move.intention),
      })),
    );
  }
}

const achieved = (intentions) =>
  intentions.filter((intention) => intention && !intention.step).length;

/** Plays moves on the saved files. Gives the score and each turn's legal moves, or throws. */
export function check(xml, scenarioJson, rules, played) {
  const plain = new PlainRules(rules);
  const roots = parse(xml);
  const { initial, arrivals, changes } = JSON.parse(scenarioJson);
  let world = initial;
  let intentions = roots.map(() => undefined);
  const legal = [];
  for (let tick = 1; ; tick++) {
    for (const [at, name, value] of changes) if (at === tick) world = { ...world, [name]: value };
    intentions = intentions
      .map((intention, index) => (arrivals[index] === tick ? fresh(roots[index]) : intention))
      .map((intention) => intention && plain.skip(intention, world));
    const moves = plain.moves(intentions, world);
    if (moves.length === 0) {
      if (intentions.includes(undefined)) continue;
      if (legal.length < played.length) throw new Error("moves were played after the end");
      return { score: achieved(intentions), legal };
    }
    const move = moves.find(({ id }) => id === played[legal.length]);
    if (!move) throw new Error(`move ${played[legal.length]} is illegal at tick ${tick}`);
    legal.push([...new Set(moves.map(({ id }) => id))].sort((a, b) => a - b));
    ({ intentions, world } = move);
  }
}

/** The most goals that any schedule achieves in a still world, by exhaustive search. */
export function optimum(xml, scenarioJson, rules) {
  const plain = new PlainRules(rules);
  const roots = parse(xml);
  const known = new Map();
  function search(unskipped, world) {
    const intentions = unskipped.map((intention) => plain.skip(intention, world));
    const key = JSON.stringify([
      intentions.map(({ step, tried }) => [step?.id, tried]),
      Object.values(world),
    ]);
    if (!known.has(key)) {
      let best = achieved(intentions);
      for (const move of plain.moves(intentions, world)) {
        if (best < roots.length) best = Math.max(best, search(move.intentions, move.world));
      }
      known.set(key, best);
    }
    return known.get(key);
  }
  return search(roots.map(fresh), JSON.parse(scenarioJson).initial);
}
