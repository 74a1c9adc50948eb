// What a worker process does. Each export is a task that the pool can call by name.
import type { CInterface } from "../core/contest.ts";
import type { SourceProgram } from "../core/entry.ts";
import type { Host } from "../core/host.ts";
import type { Outcome } from "../core/outcome.ts";
import { Random } from "../core/random.ts";
import type { Build } from "../entries/build-cache.ts";
import { runC } from "../entries/c/run.ts";
import { cpuSeconds } from "../entries/cpu-limit.ts";
import { loadContest } from "./contests.ts";
import type { Job } from "./job.ts";
import { realise } from "./job.ts";

// The judge's stdout is for results alone, whatever a user's contest prints.
console.log = console.error;

// An entry's processes end with their worker, so a worker must not outlive a judge that was killed.
process.on("disconnect", () => process.exit());

const host: Host = {
  cpuSeconds,
  runC,
  converse: async (...match) =>
    (await import("../entries/programs/converse.ts")).converse(...match),
};
/** Long enough to hide the cost of a message, short enough to share work out evenly. */
const SLICE_MILLISECONDS = 200;

let generated: { key: string; instance: unknown } | undefined;

async function playJob(job: Job): Promise<Outcome[]> {
  const { options, programs, recording } = job;
  const contest = await loadContest(job.contest);
  let instance: unknown;
  if (job.instance && "seed" in job.instance) {
    const key = JSON.stringify([job.contest, job.instance, options]);
    if (generated?.key !== key)
      generated = { key, instance: realise(contest, options, job.instance) };
    instance = generated.instance;
  } else {
    instance = job.instance?.data;
  }
  const [world, agent] = [new Random(job.worldSeed), new Random(job.agentSeed)];
  const outcomes = await contest.play(
    { options, instance, programs, world, agent, recording },
    host,
  );
  if (
    outcomes.length !== programs.length ||
    !outcomes.every(({ score }) => Number.isFinite(score))
  ) {
    throw new Error(`The contest ${contest.id} must give each entry one finite score.`);
  }
  return outcomes;
}

/** Plays jobs in order for one slice of time, and at least one. The rest are the caller's again. */
export async function play(jobs: readonly Job[]): Promise<Outcome[][]> {
  const deadline = performance.now() + SLICE_MILLISECONDS;
  const played: Outcome[][] = [];
  do played.push(await playJob(jobs[played.length]));
  while (played.length < jobs.length && performance.now() < deadline);
  return played;
}

export async function build({
  program,
  sandbox,
}: {
  program: SourceProgram;
  sandbox: boolean;
}): Promise<Build> {
  const { buildProgram } = await import("../entries/programs/build.ts");
  return buildProgram(program, sandbox);
}

export async function compile({ c, source }: { c: CInterface; source: string }): Promise<Build> {
  const { compileC } = await import("../entries/c/compile.ts");
  return compileC(c, source);
}

export async function train({ contest, task }: { contest: string; task: unknown }) {
  return (await loadContest(contest)).trainer?.work?.(task);
}
