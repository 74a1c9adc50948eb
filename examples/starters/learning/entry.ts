// Q-learning on a table, with real features rounded to a coarse grid.
import { createInterface } from "node:readline";

type Step = { observation: number[]; reward: number; terminated: boolean; truncated: boolean };
type Message =
  | { type: "init"; seed: number; actions: number }
  | { type: "turn"; phase: "training" | "evaluation"; observation: number[]; last: Step | null }
  | { type: "end" };

const [RATE, DISCOUNT, EXPLORATION, GRID] = [0.2, 0.98, 0.5, 5];
const table = new Map<string, number[]>();
let [seed, actions, move] = [0, 0, 0];
let row: number[] = [];

/** Math.random has no seed, so a run that used it could not be repeated. */
function random(): number {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

function values(observation: number[]): number[] {
  const key = observation.map((feature) => Math.floor(feature * GRID)).join();
  const known = table.get(key) ?? new Array(actions).fill(0);
  table.set(key, known);
  return known;
}

for await (const line of createInterface({ input: process.stdin })) {
  const message: Message = JSON.parse(line);
  if (message.type === "init") ({ seed, actions } = message);
  if (message.type !== "turn") continue;
  const { last, observation } = message;
  const training = message.phase === "training";
  if (training && last) {
    const future = last.terminated ? 0 : Math.max(...values(last.observation));
    row[move] += RATE * (last.reward + DISCOUNT * future - row[move]);
  }
  row = values(observation);
  const explores = training && random() < EXPLORATION;
  const choices = [...row.keys()].filter((action) => explores || row[action] === Math.max(...row));
  move = choices[Math.floor(random() * choices.length)];
  // stdout is for replies alone; console.error goes to your log.
  console.log(JSON.stringify({ move }));
}
