import { isDeepStrictEqual } from "node:util";
import { recordedEntry } from "../core/drawing/replay.ts";
import type { Entry } from "../core/entry.ts";
import { InputError, plural } from "../core/errors.ts";
import type { Outcome } from "../core/outcome.ts";
import { Random } from "../core/random.ts";
import { MANIFEST } from "../files/package.ts";
import { contestAddress } from "../judge/contests.ts";
import { withWorkers } from "../judge/executor.ts";
import { realise } from "../judge/job.ts";
import { type JudgeRequest, playAll } from "../judge/judge.ts";
import type { Fixture, Round, RunPlan } from "../judge/plan.ts";
import type { Played } from "../judge/results.ts";
import { JOURNAL } from "../judge/run-folder/layout.ts";
import { readJournal } from "../judge/run-folder/read.ts";
import { streamSeed } from "../judge/seeds.ts";
import { alteredSummaries, type Problem, storedPlan } from "./stored-plan.ts";
import { StoredRun } from "./stored-run.ts";

export interface VerifyRequest
  extends Pick<JudgeRequest, "workers" | "signal" | "onNote" | "onProgress"> {
  readonly run: string;
  /** The module of a contest of your own, if it is not registered. */
  readonly contest?: string;
}

export interface Verification {
  readonly verified: boolean;
  /** Scores that were checked by playing the entry again. */
  readonly played: number;
  /** Scores that were checked by putting their recorded moves through the rules, and no more. */
  readonly replayed: number;
  readonly problems: readonly Problem[];
}

/** Our own code, data, and C inside WebAssembly. No other program is ever started. */
function isSafeToPlay({ program }: Entry): boolean {
  return ["builtin", "data", "c"].includes(program.kind);
}

function describe({ score, verdict }: Outcome): string {
  return verdict === "ok" ? String(score) : `${score} (${verdict})`;
}

function disagreement(stored: Outcome, again: Outcome): string | undefined {
  if (stored.score !== again.score || stored.verdict !== again.verdict) {
    const doubt = stored.verdict === "timeout" ? "; the judge's machine may have been slower" : "";
    return `recorded ${describe(stored)}, but playing it again gives ${describe(again)}${doubt}`;
  }
  const metrics = JSON.parse(JSON.stringify(again.metrics ?? {}));
  return isDeepStrictEqual(stored.metrics ?? {}, metrics)
    ? undefined
    : `playing it again gives other metrics: ${JSON.stringify(metrics)}`;
}

/** Returns what finds fault with a recorded outcome by the contest's replay, or else nothing. */
async function recordChecker({ contest, options, seed }: RunPlan) {
  const drawing = (await contest.drawing?.())?.default;
  let latest: { round: Round; instance: unknown } | undefined;
  return ({ round, entries }: Fixture, watched: number, outcome: Outcome, isOnlyCheck: boolean) => {
    if (!outcome.detail && outcome.verdict !== "ok" && outcome.score === 0) return undefined;
    const unchecked = isOnlyCheck
      ? "it cannot be played again, and its record is too short to check"
      : undefined;
    if (!drawing || !outcome.detail) return unchecked;
    const { source } = round.instance;
    if (latest?.round !== round) {
      latest = { round, instance: source && realise(contest, options, source) };
    }
    const world = new Random(streamSeed(seed, "world", round.name));
    const { instance } = latest;
    try {
      const { score, metrics = {} } = drawing.replay({
        options,
        instance,
        world,
        entries: entries.map(recordedEntry),
        watched,
        outcome,
      });
      if (score === undefined) return unchecked;
      if (score !== outcome.score) {
        return `recorded ${describe(outcome)}, but its recorded moves give ${score}`;
      }
      const wrong = Object.keys(metrics).find((name) => metrics[name] !== outcome.metrics?.[name]);
      return wrong && `its recorded moves give another ${wrong}: ${metrics[wrong]}`;
    } catch (error) {
      // The record is not trusted, so anything that it makes go wrong is its own fault.
      return `its record cannot be replayed: ${(error as Error).message}`;
    }
  };
}

async function checkScores(plan: RunPlan, stored: Played, request: VerifyRequest) {
  const safe = {
    ...plan,
    entries: plan.entries.filter(isSafeToPlay),
    fixtures: plan.fixtures.filter(({ entries }) => entries.every(isSafeToPlay)),
  };
  const { signal, onProgress } = request;
  const fresh = await withWorkers(request, (pool) => playAll(safe, pool, { signal, onProgress }));
  const checkRecord = await recordChecker(plan);
  const tally = { played: 0, replayed: 0, problems: [] as Problem[] };
  for (const fixture of plan.fixtures) {
    for (const [i, outcome] of (stored.get(fixture) ?? []).entries()) {
      const again = fresh.get(fixture)?.[i];
      // Where this machine runs out of time, the record is all that there is to go by.
      const isPlayed = again !== undefined && again.verdict !== "timeout";
      const fault =
        (isPlayed ? disagreement(outcome, again) : undefined) ??
        checkRecord(fixture, i, outcome, !isPlayed);
      tally[isPlayed ? "played" : "replayed"]++;
      if (fault === undefined) continue;
      const { division, entries, round } = fixture;
      const where = plan.divisions.length > 1 ? ` in the division ${division.name}` : "";
      const message = `${entries[i].name} on ${round.name}${where}: ${fault}`;
      tally.problems.push({ kind: "score", message });
    }
  }
  return tally;
}

/** Plays a run again from its folder, and lists each entry, instance or score that was altered. */
export async function verify(request: VerifyRequest): Promise<Verification> {
  const run = new StoredRun(request.run);
  const { contest: id, tiltyard } = run.settings;
  const contest = await run.contest(request.contest);
  if (!contest) {
    const remedy = "Give its module with --contest.";
    throw new InputError(`the contest ${id} is not built in. ${remedy}`, { file: run.path });
  }
  if (tiltyard !== MANIFEST.version) {
    request.onNote?.(`Tiltyard ${tiltyard} judged this run, and its scores may differ from ours.`);
  }
  const refuted = (problems: readonly Problem[]) => ({
    verified: false,
    played: 0,
    replayed: 0,
    problems,
  });
  const plan = storedPlan(run, contest, contestAddress(request.contest ?? id));
  if (!("fixtures" in plan)) return refuted(plan);
  const { played } = readJournal(run.path, plan);
  const missing = plan.fixtures.length - played.size;
  if (missing > 0) {
    return refuted([
      { kind: "score", message: `${JOURNAL} lacks ${plural(missing, "match", "matches")}` },
    ]);
  }
  const tally = await checkScores(plan, played, request);
  const problems = [...tally.problems, ...alteredSummaries(run, plan, played)];
  return { verified: problems.length === 0, ...tally, problems };
}
