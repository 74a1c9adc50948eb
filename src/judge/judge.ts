import type { Entry, Program } from "../core/entry.ts";
import { InputError } from "../core/errors.ts";
import type { Outcome } from "../core/outcome.ts";
import { dispatch } from "./dispatch.ts";
import { type Executor, type ExecutorRequest, withWorkers } from "./executor.ts";
import type { Job } from "./job.ts";
import { type Fixture, onlyRound, planRun, type RunPlan, type RunRequest } from "./plan.ts";
import { type Prepared, prepareEntries } from "./prepare.ts";
import { type Played, type RunResult, resultsOf, withoutLog } from "./results.ts";
import type { RunFolder } from "./run-folder/folder.ts";
import { streamSeed } from "./seeds.ts";

export interface Progress {
  readonly stage: "compiling" | "judging";
  readonly done: number;
  readonly total: number;
}

export interface PlayedOutcome extends Outcome {
  readonly division: string;
  readonly entry: string;
  readonly instance: string;
}

export interface JudgeRequest extends RunRequest, ExecutorRequest {
  /** A run folder to write, or to resume if it holds the same run. */
  readonly out?: string;
  /** Plays just the instance of this name, exactly as the whole run would. */
  readonly only?: string;
  /** `false` runs programs unconfined, which is only for code of your own. */
  readonly sandbox?: boolean;
  readonly onProgress?: (progress: Progress) => void;
  /** Each outcome as it comes in, in no fixed order, with all that the entry printed. */
  readonly onOutcome?: (outcome: PlayedOutcome) => void;
}

function jobOf(plan: RunPlan, { round }: Fixture, programs: Program[], recording: boolean): Job {
  return {
    contest: plan.address,
    options: plan.options,
    programs,
    instance: round.instance.source,
    worldSeed: streamSeed(plan.seed, "world", round.name),
    agentSeed: streamSeed(plan.seed, "agent", round.name),
    recording,
  };
}

/** Plays the plan's fixtures that the folder, if there is one, does not hold yet. */
export async function playAll(
  plan: RunPlan,
  executor: Executor,
  request: Omit<JudgeRequest, keyof RunRequest>,
  folder?: RunFolder,
): Promise<Played> {
  const { onNote = () => {}, onProgress, onOutcome } = request;
  const played: Played = folder?.played ?? new Map();
  const total = plan.fixtures.length;
  const remaining = plan.fixtures.filter((fixture) => !played.has(fixture));
  if (played.size > 0) onNote(`Resuming ${request.out}: ${played.size} of ${total} jobs are done.`);
  if (remaining.length === 0) return played;

  const prepared = await prepareEntries(plan, executor, {
    sandbox: request.sandbox ?? true,
    notify: onNote,
    onBuilt: (done, count) => onProgress?.({ stage: "compiling", done, total: count }),
  });
  const preparedOf = (entry: Entry) => prepared.get(entry) as Prepared;
  for (const [entry, { buildLog }] of prepared) if (buildLog) folder?.saveLog(buildLog, entry.name);

  function accept(batch: [Fixture, Outcome[]][]): void {
    request.signal?.throwIfAborted();
    folder?.append(batch);
    for (const [fixture, outcomes] of batch) {
      played.set(fixture, outcomes.map(withoutLog));
      const where = { division: fixture.division.name, instance: fixture.round.name };
      for (const [i, outcome] of outcomes.entries()) {
        onOutcome?.({ ...where, entry: fixture.entries[i].name, ...outcome });
      }
    }
    onProgress?.({ stage: "judging", done: played.size, total });
  }

  const failureOf = (fixture: Fixture) => preparedOf(fixture.entries[0]).failure;
  accept(remaining.filter(failureOf).map((fixture) => [fixture, [failureOf(fixture) as Outcome]]));
  const programOf = (entry: Entry) => (preparedOf(entry) as { program: Program }).program;
  await dispatch(
    executor,
    remaining.filter((fixture) => !failureOf(fixture)),
    (fixture) => jobOf(plan, fixture, fixture.entries.map(programOf), folder !== undefined),
    accept,
  );
  return played;
}

/** Judges on an executor that the caller owns, and closes to stop what is still running. */
export async function judgeOn(executor: Executor, request: JudgeRequest): Promise<RunResult> {
  const { out, only, onNote = () => {} } = request;
  if (only !== undefined && out !== undefined)
    throw new InputError("a run folder holds a whole run, so --only cannot go with --out.");
  const folders = out === undefined ? undefined : await import("./run-folder/folder.ts");
  const seed = request.seed ?? (await folders?.RunFolder.storedSeed(out as string));
  const whole = await planRun({ ...request, seed }, onNote, out === undefined ? [] : [out]);
  const plan = only === undefined ? whole : onlyRound(whole, only);
  const folder = await folders?.RunFolder.open(out as string, plan);
  try {
    const result = resultsOf(plan, await playAll(plan, executor, request, folder));
    folder?.finish(result);
    return result;
  } finally {
    folder?.close();
  }
}

/** Plays every entry on every instance and ranks them. Bad input rejects with an `InputError`. */
export function judge(request: JudgeRequest): Promise<RunResult> {
  // Only one process can listen on a port.
  const usesPort =
    !request.queue && request.entries.some((entry) => String(entry).startsWith("tcp:"));
  return withWorkers({ ...request, workers: usesPort ? 1 : request.workers }, (executor) =>
    judgeOn(executor, request),
  );
}
