import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { builtinContest, builtinContestIds, findBuiltinContest } from "../contests/registry.ts";
import type { Contest } from "../core/contest.ts";
import { InputError } from "../core/errors.ts";

/** Workers load a contest for themselves, so a user's own is known by the address of its module. */
const registered = new Map<string, string>();

const MODULE_FILE = /\.[cm]?[jt]s$/;

/** What a job calls a contest: a built-in id or a module's URL. `name` may be a module's path. */
export function contestAddress(name: string): string {
  if (!MODULE_FILE.test(name) || name.startsWith("file:")) return registered.get(name) ?? name;
  if (!existsSync(name)) throw new InputError("there is no such contest module.", { file: name });
  return pathToFileURL(resolve(name)).href;
}

export async function loadContest(name: string): Promise<Contest> {
  const address = contestAddress(name);
  if (!address.startsWith("file:")) return builtinContest(address);
  const contest: Partial<Contest> | undefined = (await import(address)).default;
  const lacking = (["id", "options", "trials", "builtins", "play"] as const).find(
    (key) => !contest?.[key],
  );
  if (lacking) {
    throw new InputError(`its default export must be a contest, but has no ${lacking}.`, {
      file: name,
    });
  }
  return contest as Contest;
}

/** A built-in or registered contest. Unlike `loadContest`, it never takes the id for a path. */
export async function findContest(id: string): Promise<Contest | undefined> {
  return registered.has(id) ? loadContest(id) : findBuiltinContest(id);
}

/** Makes the contest that a module exports as its default known by its id, which is returned. */
export async function registerContest(module: string | URL): Promise<string> {
  const address = contestAddress(String(module));
  const { id } = await loadContest(address);
  if ((await builtinContestIds()).includes(id)) {
    throw new InputError(`the id ${id} belongs to a built-in contest.`, { file: String(module) });
  }
  registered.set(id, address);
  return id;
}

export async function listContests(): Promise<Contest[]> {
  return Promise.all([...(await builtinContestIds()), ...registered.keys()].map(loadContest));
}
