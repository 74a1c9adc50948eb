import { resolve } from "node:path";
import { InputError, unknownName } from "../../core/errors.ts";
import { formatOf, generatedInstance } from "../../judge/instances.ts";

import type { Yard } from "../store/yard.ts";
import { instanceFiles } from "../work/instance-files.ts";

function finalInstanceNames({ contest, settings, folder }: Yard): string[] {
  const { "final-instances": given, "final-trials": length } = settings;
  if (given) return instanceFiles(contest, resolve(folder, given)).map(({ name }) => name);
  return Array.from({ length }, (_, index) => generatedInstance(contest, "", index).name);
}

export function dropInstance(yard: Yard, name: string): void {
  formatOf(yard.contest);
  const dropped = yard.fact("dropped") ?? [];
  const kept = finalInstanceNames(yard).filter((one) => !dropped.includes(one));
  if (!kept.includes(name)) throw unknownName("instance", name, kept);
  if (kept.length === 1) throw new InputError(`${name} is the last instance.`);
  yard.setFact("dropped", [...dropped, name].sort());
}

export function restoreInstance(yard: Yard, name: string): void {
  const dropped = yard.fact("dropped") ?? [];
  if (!dropped.includes(name)) throw unknownName("dropped instance", name, dropped);
  const others = dropped.filter((one) => one !== name);
  yard.setFact("dropped", others);
}
