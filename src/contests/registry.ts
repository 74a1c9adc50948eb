import type { Contest, ContestFamily } from "../core/contest.ts";
import { unknownName } from "../core/errors.ts";

type Loader = () => Promise<{ default: Contest | ContestFamily }>;

/** One line a contest folder. Loading is lazy, so a command pays only for the contest it names. */
const FOLDERS = new Map<string, Loader>([
  ["plants", () => import("./plants/contest.ts")],
  ["forage", () => import("./forage/contest.ts")],
  ["intentions", () => import("./intentions/contest.ts")],
  ["learning", () => import("./learning/contest.ts")],
]);

async function loadFamily(load: Loader): Promise<ContestFamily> {
  const loaded = (await load()).default;
  if ("create" in loaded) return loaded;
  return { ids: [loaded.id], create: (id) => (id === loaded.id ? loaded : undefined) };
}

export async function builtinContestIds(): Promise<string[]> {
  const families = await Promise.all([...FOLDERS.values()].map(loadFamily));
  return families.flatMap((family) => family.ids);
}

export async function findBuiltinContest(id: string): Promise<Contest | undefined> {
  const namesake = FOLDERS.get(id);
  for (const load of namesake ? [namesake] : FOLDERS.values()) {
    const contest = (await loadFamily(load)).create(id);
    if (contest) return contest;
  }
  return undefined;
}

export async function builtinContest(id: string): Promise<Contest> {
  const contest = await findBuiltinContest(id);
  if (contest) return contest;
  throw unknownName("contest", id, await builtinContestIds());
}
