// A scheduler that takes the first legal move, which belongs to the oldest intention.
import { createInterface } from "node:readline";

type Move = { move: number; goal: number; plans: number[] };
type Message = { type: "init" | "end" } | { type: "turn"; state: boolean[]; moves: Move[] };

// The init message has the forest: its nodes[move] is a move's action.
for await (const line of createInterface({ input: process.stdin })) {
  const message: Message = JSON.parse(line);
  // stdout is for replies alone; console.error goes to your log.
  if (message.type === "turn") console.log(JSON.stringify(message.moves[0]));
}
