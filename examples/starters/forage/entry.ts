// A Fractal World forager. Each turn has the 5 x 5 view in `grid`, with you at 12.
import { createInterface } from "node:readline";

type Message =
  | { type: "init" | "end" }
  | { type: "turn"; grid: number[]; grain: number; game: number; last: number; time: number };

let heading = 14;

for await (const line of createInterface({ input: process.stdin })) {
  const message: Message = JSON.parse(line);
  if (message.type !== "turn") continue;
  const { grid, last, time } = message;
  // Keep going until blocked, and now and then turn anyway where there is no food.
  if (grid[heading] < 0 || (last === 0 && time % 41 === 0)) {
    const open = [...grid.keys()].filter((cell) => cell !== 12 && grid[cell] >= 0);
    heading = open[(time * 7919) % open.length] ?? heading;
  }
  // stdout is for replies alone; console.error goes to your log.
  console.log(JSON.stringify({ move: heading }));
}
