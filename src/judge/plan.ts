import type { Contest, Division, Notify } from "../core/contest.ts";
import type { Entry } from "../core/entry.ts";
import { InputError, plural, unknownName } from "../core/errors.ts";
import { contestOptions, type GivenOptions, integer, parseOption } from "../core/options.ts";
import type { Seed } from "../core/random.ts";
import { type EntrySource, loadEntries } from "../entries/load.ts";
import { contestAddress, loadContest } from "./contests.ts";
import { generatedInstance, type NamedInstance, readInstances } from "./instances.ts";
import { chooseSeed } from "./seeds.ts";

/** What is to be judged: all that decides the scores. */
export interface RunRequest {
  /** An id, or the path of a module whose default export is a contest. */
  readonly contest: string;
  readonly entries: readonly EntrySource[];
  /** Files or folders. Without them, instances are generated from the seed. */
  readonly instances?: readonly string[];
  /** Generated instances or independent runs; or how often each given instance is played. */
  readonly trials?: number | string;
  readonly seed?: Seed;
  readonly options?: GivenOptions;
}

/** One playing of an instance, by every entry. Its name decides its random streams. */
export interface Round {
  readonly name: string;
  readonly instance: NamedInstance;
}

/** The entries of one job in one round: a whole division if they share a world, or else one. */
export interface Fixture {
  readonly division: Division;
  readonly entries: readonly Entry[];
  readonly round: Round;
}

export interface RunPlan {
  readonly contest: Contest;
  /** How workers find the contest. */
  readonly address: string;
  readonly seed: string;
  readonly options: GivenOptions;
  readonly trials: number;
  readonly entries: readonly Entry[];
  readonly divisions: readonly Division[];
  /** The instances read from files; empty if they are generated. */
  readonly given: readonly NamedInstance[];
  readonly rounds: readonly Round[];
  readonly fixtures: readonly Fixture[];
}

const TRIALS = integer(1, { min: 1, max: 1_000_000 }, "trials");
const MOST_OUTCOMES = 5_000_000;

function roundsOf(
  contest: Contest,
  seed: string,
  trials: number,
  given: readonly NamedInstance[],
): Round[] {
  const times = <Item>(make: (index: number) => Item) =>
    Array.from({ length: trials }, (_, i) => make(i));
  if (given.length === 0) {
    const generated = times((index) => generatedInstance(contest, seed, index));
    return generated.map((instance) => ({ name: instance.name, instance }));
  }
  return given.flatMap((instance) =>
    times((repeat) => ({ name: instance.name + (repeat > 0 ? `#${repeat + 1}` : ""), instance })),
  );
}

/** Lays out every match, round by round, so that a worker generates each instance once. */
export function layOut(
  settings: Omit<RunPlan, "divisions" | "rounds" | "fixtures">,
  notify: Notify,
): RunPlan {
  const { contest, seed, trials, entries, given } = settings;
  const outcomes = entries.length * trials * Math.max(1, given.length);
  if (outcomes > MOST_OUTCOMES) {
    const size = `${plural(outcomes, "score")}, and a run holds ${MOST_OUTCOMES.toLocaleString("en-US")}`;
    throw new InputError(`this would make ${size}. Use fewer trials or entries.`);
  }
  const divisions = contest.divisions?.(entries, notify) ?? [
    { name: "all", entries, practice: false },
  ];
  const rounds = roundsOf(contest, seed, trials, given);
  const fixtures = divisions.flatMap((division) => {
    const sides = contest.divisions ? [division.entries] : division.entries.map((entry) => [entry]);
    return rounds.flatMap((round) => sides.map((side) => ({ division, entries: side, round })));
  });
  return { ...settings, divisions, rounds, fixtures };
}

/** The plan cut down to the round of that name. */
export function onlyRound(plan: RunPlan, name: string): RunPlan {
  const round = plan.rounds.find((candidate) => candidate.name === name);
  if (!round)
    throw unknownName(
      "instance",
      name,
      plan.rounds.map((known) => known.name),
    );
  const fixtures = plan.fixtures.filter((fixture) => fixture.round === round);
  return { ...plan, given: [], rounds: [round], fixtures };
}

/** Reads and checks all that the user gave. No program is packed with the instances or `hidden`. */
export async function planRun(
  request: RunRequest,
  notify: Notify,
  hidden: readonly string[] = [],
): Promise<RunPlan> {
  const contest = await loadContest(request.contest);
  const options = contestOptions(contest, request.options);
  const paths = request.instances ?? [];
  const official = paths.length > 0 ? 1 : contest.trials;
  return layOut(
    {
      contest,
      address: contestAddress(request.contest),
      seed: chooseSeed(request.seed),
      options,
      trials: parseOption("trials", TRIALS, request.trials ?? official),
      entries: await loadEntries(contest, request.entries, notify, [...paths, ...hidden]),
      given: paths.length > 0 ? readInstances(contest, paths, options) : [],
    },
    notify,
  );
}
