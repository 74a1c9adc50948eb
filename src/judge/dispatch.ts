import type { Outcome } from "../core/outcome.ts";
import type { Executor } from "./executor.ts";
import type { Job } from "./job.ts";
import { WorkerDied } from "./task-errors.ts";

const LARGEST_BATCH = 512;
/** A worker can die through no fault of its job, so the job is blamed only after this many. */
const DEATHS_TO_BLAME = 3;
const KILLED_WORKER: Outcome = {
  score: 0,
  verdict: "crash",
  reason: "it killed the worker process",
};

/**
 * Plays one job for each item and reports them in batches. Batches grow while workers finish them
 * within a slice of time and shrink when they do not, so jobs of 0.1 ms and of a minute both suit.
 */
export async function dispatch<Item>(
  executor: Executor,
  items: readonly Item[],
  jobOf: (item: Item) => Job,
  onPlayed: (played: [Item, Outcome[]][]) => void,
): Promise<void> {
  // A stack, next item on top, onto which unfinished ones go back.
  const waiting = items.toReversed();
  const deaths = new Map<Item, number>();

  async function play(batch: readonly Item[]): Promise<Outcome[][]> {
    const jobs = batch.map(jobOf);
    try {
      return await executor.run("play", jobs);
    } catch (error) {
      if (!(error instanceof WorkerDied)) throw error;
      if (batch.length > 1) return [];
      const count = (deaths.get(batch[0]) ?? 0) + 1;
      deaths.set(batch[0], count);
      if (count < DEATHS_TO_BLAME) return [];
      const [{ kind }] = jobs[0].programs;
      if (kind === "builtin" || kind === "data") throw error;
      return [[KILLED_WORKER]];
    }
  }

  const underWay = new Set<Promise<void>>();
  let size = 1;
  while (waiting.length > 0 || underWay.size > 0) {
    if (waiting.length === 0 || underWay.size >= executor.slots) {
      await Promise.race(underWay);
      continue;
    }
    const fairShare = Math.ceil(waiting.length / executor.slots);
    const batch = waiting.splice(-Math.min(size, fairShare, LARGEST_BATCH)).reverse();
    const task = play(batch).then((outcomes) => {
      const played = outcomes.length;
      waiting.push(...batch.slice(played).reverse());
      size = played === batch.length ? 4 * played : Math.max(1, Math.ceil(1.25 * played));
      if (played > 0) onPlayed(outcomes.map((outcome, i) => [batch[i], outcome]));
      // Last, so that a task which throws stays in the race and ends it.
      underWay.delete(task);
    });
    underWay.add(task);
  }
}
