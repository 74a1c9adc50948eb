import type { Notify } from "../core/contest.ts";
import { InputError } from "../core/errors.ts";
import { LocalPool } from "./pool.ts";
import type * as tasks from "./worker.ts";

export type Tasks = typeof tasks;
export type TaskInput<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];
export type TaskResult<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** Somewhere that tasks run. */
export interface Executor {
  /** How many tasks are worth having under way at once. */
  readonly slots: number;
  /** Rejects with an `InputError` also where the machines are not ready, as with no worker. */
  run<Name extends keyof Tasks>(name: Name, input: TaskInput<Name>): Promise<TaskResult<Name>>;
  /** Ends every task under way. */
  close(): Promise<void>;
}

export interface ExecutorRequest {
  /** Worker processes; one a core if left out. */
  readonly workers?: number | string;
  /** A `redis://` URL, to play on the machines that run `tiltyard worker` and not on this one. */
  readonly queue?: string;
  readonly signal?: AbortSignal;
  readonly onNote?: Notify;
}

export async function openExecutor({ workers, queue, onNote }: ExecutorRequest): Promise<Executor> {
  if (queue === undefined) return new LocalPool(workers, 2);
  if (workers !== undefined)
    throw new InputError("with --queue, give --workers to each `tiltyard worker` instead.");
  const { QueueExecutor } = await import("./queue/client.ts");
  return QueueExecutor.open(queue, onNote ?? (() => {}));
}

/** Lends `work` an executor, which the signal stops. Local workers start up while `work` reads its input. */
export async function withWorkers<Result>(
  request: ExecutorRequest,
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  const { signal } = request;
  signal?.throwIfAborted();
  const executor = await openExecutor(request);
  const stop = () => executor.close();
  signal?.addEventListener("abort", stop);
  try {
    signal?.throwIfAborted();
    return await work(executor);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", stop);
    await executor.close();
  }
}
