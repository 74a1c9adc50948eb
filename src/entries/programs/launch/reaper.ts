// A process that outlives its worker by a moment. Its input is a line for each change to what the
// worker would leave behind, and ends when the worker does, however that happens.
import { createInterface } from "node:readline";
import { clear, type Leftovers } from "./leftovers.ts";

let latest: Leftovers[] = [];
for await (const line of createInterface({ input: process.stdin })) latest = JSON.parse(line);
await Promise.all(latest.map(clear));
