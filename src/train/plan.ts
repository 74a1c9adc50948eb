import type { Contest, Notify } from "../core/contest.ts";
import type { Entry } from "../core/entry.ts";
import { InputError, unknownName } from "../core/errors.ts";
import {
  contestOptions,
  type GivenOptions,
  integer,
  parseAssignments,
  parseOption,
  resolveOptions,
} from "../core/options.ts";
import type { Seed } from "../core/random.ts";
import type { Trainer } from "../core/trainer.ts";
import { type EntrySource, loadEntries } from "../entries/load.ts";
import { hashOf } from "../files/hash.ts";
import { loadContest } from "../judge/contests.ts";
import { chooseSeed } from "../judge/seeds.ts";
import { parseDuration } from "./duration.ts";
import { findRecord, type TrainingRecord, type TrainingSettings } from "./folder.ts";

export interface TrainingRequest {
  readonly contest: string;
  readonly out: string;
  /** `NAME,KEY=VALUE`; the contest's first method if left out. */
  readonly method?: string;
  /** Seconds, or text such as `10m`. Like `evaluations`, it counts all sittings of a resumed run. */
  readonly time?: number | string;
  readonly evaluations?: number | string;
  readonly against?: readonly EntrySource[];
  readonly seed?: Seed;
  readonly options?: GivenOptions;
  /** Carries on with the run in `out`, whose method, options, seed and budget are the defaults. */
  readonly resume?: boolean;
}

export interface TrainingPlan {
  readonly contest: Contest;
  readonly trainer: Trainer<GivenOptions>;
  readonly settings: TrainingSettings;
  readonly against: readonly Entry[];
  readonly budget: TrainingRecord["budget"];
  readonly resumed: TrainingRecord | undefined;
}

const EVALUATIONS = integer(1, { min: 1, max: 1e15 }, "the budget");

function methodOf(contest: Contest, trainer: Trainer<GivenOptions>, given: string | undefined) {
  const names = Object.keys(trainer.methods);
  const [method, ...assignments] = (given ?? names[0]).replace(/^builtin:/, "").split(",");
  if (!names.includes(method)) throw unknownName(`${contest.id} method`, method, names);
  const specs = trainer.methods[method].parameters ?? {};
  const parameters = resolveOptions(specs, parseAssignments(assignments), `${method} parameter`);
  return { method, parameters };
}

function budgetOf({ time, evaluations }: TrainingRequest): TrainingRecord["budget"] | undefined {
  if (time !== undefined && evaluations !== undefined) {
    throw new InputError("give a time or a number of evaluations, not both.");
  }
  if (time !== undefined) return { seconds: parseDuration(time) };
  if (evaluations === undefined) return undefined;
  return { evaluations: parseOption("evaluations", EVALUATIONS, evaluations) };
}

function checkSameRun(stored: TrainingSettings, wanted: TrainingSettings, out: string): void {
  const flat = ({ parameters, options, ...rest }: TrainingSettings) =>
    [rest, parameters, options].flatMap((part) => Object.entries(part));
  const was = flat(stored);
  for (const [i, [key, value]] of flat(wanted).entries()) {
    if (was[i]?.[0] === key && was[i][1] === value) continue;
    const cause = key === "against" ? "other opponents" : `${key} ${was[i]?.[1]}, not ${value}`;
    const remedy = "Resume it with its own settings, or choose another folder.";
    throw new InputError(`the run in this folder has ${cause}. ${remedy}`, { file: out });
  }
}

/** Reads and checks everything that the user gave, before anything is written. */
export async function planTraining(
  request: TrainingRequest,
  notify: Notify,
): Promise<TrainingPlan> {
  const contest = await loadContest(request.contest);
  const { trainer } = contest;
  if (!trainer) throw new InputError(`${contest.id} has no training method.`);
  if (request.against?.length && !trainer.takesOpponents) {
    throw new InputError(`${contest.id} is trained without opponents. Leave out --against.`);
  }
  const against = request.against?.length
    ? await loadEntries(contest, request.against, notify)
    : [];
  const resumed = await findRecord(request.out, request.resume ?? false);
  const stored = resumed?.settings.contest === contest.id ? resumed.settings : undefined;
  const { method, parameters } =
    stored && request.method === undefined ? stored : methodOf(contest, trainer, request.method);
  const options = { ...stored?.options, ...request.options };
  const settings = {
    contest: contest.id,
    method,
    seed: chooseSeed(request.seed ?? stored?.seed),
    against: hashOf(against.map((entry) => entry.program)),
    parameters,
    options: contestOptions(contest, options),
  };
  if (resumed) checkSameRun(resumed.settings, settings, request.out);
  const budget = budgetOf(request) ??
    resumed?.budget ?? { evaluations: trainer.defaultEvaluations };
  return { contest, trainer, settings, against, budget, resumed };
}
