import { existsSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { sum } from "../core/statistics.ts";
import { type Executor, withWorkers } from "../judge/executor.ts";
import { type JudgeRequest, judgeOn } from "../judge/judge.ts";
import { RESULTS } from "../judge/run-folder/layout.ts";
import { StudyFolder } from "./folder.ts";
import { type PlannedRun, planStudy } from "./plan.ts";
import { type StudyRow, summarise } from "./summary.ts";

export interface StudyRequest
  extends Pick<JudgeRequest, "workers" | "queue" | "sandbox" | "signal" | "onNote" | "onProgress"> {
  /** The study's YAML file. */
  readonly file: string;
  /** `NAME-results` in the current folder if left out. The same study resumes there. */
  readonly out?: string;
}

export interface StudyResult {
  readonly title: string;
  readonly out: string;
  /** One for each experiment, measure, contest, setting and entry. */
  readonly rows: readonly StudyRow[];
  /** The tables and plots that were written. */
  readonly files: readonly string[];
}

/** Several runs are under way at once, so that small ones keep every worker busy too. */
async function playRuns(
  executor: Executor,
  runs: readonly PlannedRun[],
  out: string,
  { sandbox, signal, onNote, onProgress }: StudyRequest,
): Promise<void> {
  const waiting = runs.filter(({ folder }) => !existsSync(join(out, folder, RESULTS)));
  const total = sum(runs.map(({ matches }) => matches));
  let done = total - sum(waiting.map(({ matches }) => matches));
  if (done > 0)
    onNote?.(`Resuming ${out}: ${runs.length - waiting.length} of ${runs.length} runs are done.`);
  const failure = new AbortController();
  const stop = AbortSignal.any([failure.signal, ...(signal ? [signal] : [])]);

  async function lane(): Promise<void> {
    for (let run = waiting.shift(); run && !stop.aborted; run = waiting.shift()) {
      let counted = 0;
      await judgeOn(executor, {
        ...run.request,
        out: join(out, run.folder),
        sandbox,
        signal: stop,
        onNote,
        onProgress(own) {
          if (own.stage !== "judging") return;
          done += own.done - counted;
          counted = own.done;
          onProgress?.({ stage: "judging", done, total });
        },
      }).catch((error) => failure.abort(error));
    }
  }

  await Promise.all(Array.from({ length: executor.slots }, lane));
  stop.throwIfAborted();
}

/** Runs a study on an executor that the caller owns, and closes to stop what is still running. */
export async function studyOn(executor: Executor, request: StudyRequest): Promise<StudyResult> {
  const { file, out = `${basename(file, extname(file))}-results` } = request;
  // Every run would repeat what there is to say about an entry.
  const told = new Set<string>();
  const onNote = (note: string) => {
    if (!told.has(note)) request.onNote?.(note);
    told.add(note);
  };
  const { title, experiments } = await planStudy(file, onNote);
  const planned = experiments.flatMap(({ cells }) => cells).flatMap(({ runs }) => runs);
  const runs = [...new Map(planned.map((run) => [run.folder, run])).values()];
  const folder = new StudyFolder(out, file);
  try {
    await playRuns(executor, runs, out, { ...request, onNote });
    const summaries = experiments.map((experiment) => summarise(out, experiment));
    const files = folder.finish(title, summaries);
    return { title, out, rows: summaries.flatMap(({ rows }) => rows), files };
  } finally {
    folder.close();
  }
}

/** Plays what a study file describes, or the part not yet played, and writes its tables and plots. */
export function study(request: StudyRequest): Promise<StudyResult> {
  return withWorkers(request, (executor) => studyOn(executor, request));
}
