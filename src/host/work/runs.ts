// Practice and finals as ordinary run folders, which resume, and which `view` and `verify` read.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { StoredRun } from "../../analysis/stored-run.ts";
import type { Contest } from "../../core/contest.ts";
import type { Entry } from "../../core/entry.ts";
import { InputError } from "../../core/errors.ts";
import type { GivenOptions } from "../../core/options.ts";
import type { Outcome } from "../../core/outcome.ts";
import { hashOf } from "../../files/hash.ts";
import { loadContest } from "../../judge/contests.ts";
import type { Executor } from "../../judge/executor.ts";
import {
  formatOf,
  generatedInstance,
  type NamedInstance,
  readInstances,
} from "../../judge/instances.ts";
import type { InstanceSource } from "../../judge/job.ts";
import { realise } from "../../judge/job.ts";
import { playAll } from "../../judge/judge.ts";
import { type Fixture, layOut, type RunPlan } from "../../judge/plan.ts";
import { type Played, type RunResult, resultsOf } from "../../judge/results.ts";
import { RunFolder } from "../../judge/run-folder/folder.ts";
import { LOCK, logPath } from "../../judge/run-folder/layout.ts";
import { settingsOf } from "../../judge/run-folder/settings.ts";
import { loadUpload, type Upload } from "./inspect.ts";
import { instanceFiles } from "./instance-files.ts";
import { Meter } from "./meter.ts";

export interface RunOrder {
  readonly contest: string;
  readonly seed: string;
  readonly options: GivenOptions;
  readonly trials: number;
  /** A folder of instances; empty to generate `trials` of them. */
  readonly instances: string;
  readonly dropped: readonly string[];
  readonly entries: readonly (Upload & { readonly name: string })[];
  readonly out: string;
  /** An earlier run with this seed, whose matches stand where nothing about them has changed. */
  readonly reuse?: string;
  readonly meter?: SharedArrayBuffer;
}

/** With none dropped, instances stay generated, so that the seed alone gives the same run. */
function givenInstances(contest: Contest, order: RunOrder): NamedInstance[] {
  const { instances, dropped, options, seed, trials } = order;
  if (!instances && dropped.length === 0) return [];
  const isKept = ({ name }: { name: string }) => !dropped.includes(name);
  const written = ({ name, source }: NamedInstance) => {
    const data = realise(contest, options, source as InstanceSource);
    return { name, source: { data }, texts: formatOf(contest).write(data) };
  };
  const files = instances ? instanceFiles(contest, instances).filter(isKept) : [];
  const kept = instances
    ? readInstances(
        contest,
        files.map(({ path }) => path),
        options,
      )
    : Array.from({ length: trials }, (_, index) => generatedInstance(contest, seed, index))
        .filter(isKept)
        .map(written);
  if (kept.length === 0)
    throw new InputError(`no instance is left to play in ${instances || "the finals"}.`);
  return kept;
}

export async function planOf(order: RunOrder, rivals: readonly Entry[] = []): Promise<RunPlan> {
  const contest = await loadContest(order.contest);
  const entries = [...rivals];
  for (const upload of order.entries) {
    entries.push({ name: upload.name, program: await loadUpload(contest, upload) });
  }
  if (entries.length === 0) throw new InputError("nobody has a valid submission.");
  entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  const given = givenInstances(contest, order);
  const { contest: address, seed, options } = order;
  const trials = given.length > 0 ? 1 : order.trials;
  return layOut({ contest, address, seed, options, trials, entries, given }, () => {});
}

/** Spares the time, and keeps one entrant's disqualification from changing another's time-outs. */
function takeOver(before: StoredRun, plan: RunPlan, folder: RunFolder): void {
  const [was, now] = [before.settings, settingsOf(plan)];
  const conditions = ({ tiltyard, seed, options }: typeof now) => hashOf(tiltyard, seed, options);
  if (now.sharedWorld || conditions(was) !== conditions(now)) return;
  const unchanged = (list: "entries" | "instances") => {
    const hashes = new Map(was[list].map(({ name, hash }) => [name, hash]));
    const changed = now[list].filter(({ name, hash }) => (hashes.get(name) ?? hash) !== hash);
    return (name: string) => !changed.some((one) => one.name === name);
  };
  const [isSameEntry, isSameInstance] = [unchanged("entries"), unchanged("instances")];
  for (const fixture of plan.fixtures.filter((one) => !folder.played.has(one))) {
    const [entry, round] = [fixture.entries[0].name, fixture.round.name];
    const outcome = before.outcomes("all", entry)[before.result.instances.indexOf(round)];
    if (!outcome || !isSameEntry(entry) || !isSameInstance(round)) continue;
    const buildLog = before.read(logPath(entry))?.text;
    if (buildLog) folder.saveLog(buildLog, entry);
    const batch: [Fixture, Outcome[]] = [
      fixture,
      [{ ...outcome, log: before.read(logPath(entry, round))?.text }],
    ];
    folder.append([batch]);
    folder.played.set(fixture, [outcome]);
  }
}

export async function playOrder(
  executor: Executor,
  plan: RunPlan,
  order: RunOrder,
): Promise<{ result: RunResult; played: Played }> {
  // Only the host that holds the contest's own lock gets here, so a run's lock is a dead one's.
  rmSync(join(order.out, LOCK), { force: true });
  const folder = await RunFolder.open(order.out, plan);
  try {
    if (order.reuse) takeOver(new StoredRun(order.reuse), plan, folder);
    const meter = new Meter(order.meter);
    const stop = new AbortController();
    const onProgress = ({ done, total }: { done: number; total: number }) => {
      meter.show(done, total);
      if (meter.isCancelled) stop.abort();
    };
    const played = await playAll(plan, executor, { onProgress, signal: stop.signal }, folder);
    const result = resultsOf(plan, played);
    folder.finish(result);
    return { result, played };
  } finally {
    folder.close();
  }
}
