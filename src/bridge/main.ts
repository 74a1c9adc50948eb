// The engine behind python/tiltyard_gym.py: one batch of environments, driven over stdin and stdout.
//
// A request is a command, a length and that many bytes: RESET with a seed as text, or STEP with the
// actions. An answer is a status, a length and that many bytes. Every number has 32 bits, as in
// Gymnasium's own environments: copying between the processes is most of a step's cost.
import { readSync, writeSync, writevSync } from "node:fs";
import { ForageBatch } from "../contests/forage/batch.ts";
import { type BatchStep, makeBatch } from "../contests/learning/environments/batch.ts";
import { ENVIRONMENT_IDS } from "../contests/learning/environments/catalogue.ts";
import { InputError } from "../core/errors.ts";
import type { GivenOptions } from "../core/options.ts";

const RESET = 0;
const [DONE, REFUSED] = [0, 1];
const header = new Int32Array(2);

/** Fills `into` from stdin, and exits when Python has gone. */
function receive(into: NodeJS.ArrayBufferView): void {
  for (let at = 0; at < into.byteLength; ) {
    const count = readSync(0, into, at, into.byteLength - at, null);
    if (count === 0) process.exit();
    at += count;
  }
}

function answer(status: number, ...parts: NodeJS.ArrayBufferView[]): void {
  header[0] = status;
  header[1] = parts.reduce((bytes, part) => bytes + part.byteLength, 0);
  // A blocking pipe takes it all.
  writevSync(1, [header, ...parts]);
}

function refuse(error: unknown): void {
  if (!(error instanceof InputError)) throw error;
  answer(REFUSED, Buffer.from(error.message));
}

function serve(id: string, count: number, options: GivenOptions): never {
  const batch = id === "forage" ? new ForageBatch(count, options) : makeBatch(id, count, options);
  const { kind, low, high } = batch.observationSpace;
  // As text, because JSON has no infinity.
  const spaces = {
    kind,
    low: low.map(String),
    high: high.map(String),
    actions: batch.actionSpace.n,
  };
  answer(DONE, Buffer.from(JSON.stringify(spaces)));

  const actions = new Int32Array(count);
  const observations = new Float32Array(low.length * count);
  const rewards = new Float32Array(count);
  const endings = new Float32Array(low.length * count);

  /** The last observations of the episodes that ended, which are few, an environment at a time. */
  function gatherEndings({ terminated, truncated, finalObservations }: BatchStep): Float32Array {
    let filled = 0;
    for (let lane = 0; lane < count; lane++) {
      if ((terminated[lane] | truncated[lane]) === 0) continue;
      for (let at = lane; at < endings.length; at += count)
        endings[filled++] = finalObservations[at];
    }
    return endings.subarray(0, filled);
  }

  for (;;) {
    receive(header);
    const payload = header[0] === RESET ? Buffer.alloc(header[1]) : actions;
    receive(payload);
    try {
      if (payload === actions) {
        const step = batch.step(actions);
        observations.set(step.observations);
        rewards.set(step.rewards);
        answer(DONE, observations, rewards, gatherEndings(step), step.terminated, step.truncated);
      } else {
        observations.set(batch.reset({ seed: payload.toString() || undefined }).observations);
        answer(DONE, observations);
      }
    } catch (error) {
      refuse(error);
    }
  }
}

// Ctrl-C is Python's to handle; this process ends when its input does.
process.on("SIGINT", () => {});
try {
  const [id, count, options] = process.argv.slice(2);
  if (id === undefined) writeSync(1, JSON.stringify(["forage", ...ENVIRONMENT_IDS]));
  else serve(id, Number(count), JSON.parse(options));
} catch (error) {
  refuse(error);
}
