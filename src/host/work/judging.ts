// The tasks of the judge's thread. It owns the executor, and does the run folders' blocking I/O.
import type { Contest } from "../../core/contest.ts";
import type { Entry } from "../../core/entry.ts";
import type { Outcome } from "../../core/outcome.ts";
import { loadEntries } from "../../entries/load.ts";
import { packagePath } from "../../files/package.ts";
import { loadContest } from "../../judge/contests.ts";
import { type Executor, type ExecutorRequest, openExecutor } from "../../judge/executor.ts";
import { playAll } from "../../judge/judge.ts";
import { prepareEntries } from "../../judge/prepare.ts";
import type { EntryResult } from "../../judge/results.ts";
import type { Board, Practice } from "../api-types.ts";
import { type Finding, withoutFolder } from "./inspect.ts";
import { planOf, playOrder, type RunOrder } from "./runs.ts";

export type Workforce = Pick<ExecutorRequest, "workers" | "queue">;

export interface FinalOutcome {
  readonly instances: readonly string[];
  readonly divisions: readonly Board[];
}

type Staffed<Input> = Input & { readonly workforce: Workforce };

let opened: Promise<Executor> | undefined;

function executorFor(workforce: Workforce): Promise<Executor> {
  opened ??= openExecutor(workforce);
  return opened;
}

/** On a queue, this follows the workers as they come and go. */
export async function slots({ workforce }: Staffed<object>): Promise<number> {
  return (await executorFor(workforce)).slots;
}

export async function stop(): Promise<void> {
  await (await opened)?.close();
}

/** The second half of the check: the order's one entry must build, always in the sandbox. */
export async function build(order: Staffed<RunOrder>): Promise<Finding> {
  const [plan, executor] = [
    await planOf({ ...order, trials: 1 }),
    await executorFor(order.workforce),
  ];
  const messages: string[] = [];
  const notify = (message: string) => messages.push(message);
  const [prepared] = (
    await prepareEntries(plan, executor, { sandbox: true, notify, onBuilt() {} })
  ).values();
  let { failure } = prepared;
  if (plan.entries[0].program.kind === "container") {
    // An image is loaded by the worker that first plays it.
    const [[outcome]] = (await playAll(plan, executor, {})).values();
    if (outcome.verdict === "compile-error") failure = outcome;
  }
  if (failure) messages.push(failure.reason ?? failure.verdict, prepared.buildLog ?? "");
  return {
    isValid: !failure,
    messages: messages.map((message) => withoutFolder(order.entries[0], message)),
  };
}

function secondsOf({ terms }: Contest, { report }: EntryResult): number | undefined {
  return report === undefined ? undefined : terms?.seconds?.(report);
}

/** Never other entrants, whose entries a replay of a shared world would give away. */
async function rivalsOf(contest: Contest): Promise<Entry[]> {
  const file = contest.terms?.rivals;
  const rivals = file ? await loadEntries(contest, [packagePath(file)], () => {}) : [];
  return rivals.map(({ name, program }) => ({ name, program }));
}

export async function practise(order: Staffed<RunOrder>): Promise<Practice> {
  const [{ name }] = order.entries;
  const rivals = (await rivalsOf(await loadContest(order.contest))).map((rival) =>
    rival.name === name ? { ...rival, name: `${name} (rival)` } : rival,
  );
  const plan = await planOf(order, rivals);
  const { result, played } = await playOrder(await executorFor(order.workforce), plan, order);
  const own = result.results.find(({ entry }) => entry === name) as EntryResult;
  const instances = plan.fixtures.flatMap((fixture) => {
    const place = fixture.entries.findIndex((entry) => entry.name === name);
    if (place < 0 || fixture.division !== plan.divisions[0]) return [];
    const { score, verdict, reason } = (played.get(fixture) as Outcome[])[place];
    return [{ name: fixture.round.name, score, verdict, reason }];
  });
  const { score, interval, remarks = [] } = own;
  return { score, interval, seconds: secondsOf(plan.contest, own), remarks, instances };
}

export async function judgeFinals(order: Staffed<RunOrder>): Promise<FinalOutcome> {
  const plan = await planOf(order);
  const { result } = await playOrder(await executorFor(order.workforce), plan, order);
  const divisions = [{ ...result, name: "all" }, ...result.divisions].map((division) => ({
    name: division.name,
    practice: division.practice,
    standings: division.results.map((own) => ({
      rank: own.rank,
      entrant: own.entry,
      score: own.score,
      interval: own.interval,
      faults: own.verdicts.filter((verdict) => verdict !== "ok").length,
      seconds: secondsOf(plan.contest, own),
    })),
  }));
  return { instances: result.instances, divisions };
}
