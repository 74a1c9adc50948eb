import type { GivenOptions, OptionSpecs } from "../core/options.ts";
import { shellCommand } from "../core/shell.ts";
import type { EntrySource } from "../entries/load.ts";
import type { TrainingPlan, TrainingRequest } from "./plan.ts";

function changed(specs: OptionSpecs, values: GivenOptions): string[] {
  return Object.entries(values)
    .filter(([key, value]) => value !== specs[key].default)
    .map((pair) => pair.join("="));
}

function sourceWord(source: EntrySource): string {
  if (typeof source === "string") return source;
  return "entry" in source ? sourceWord(source.entry) : source.path;
}

/** Goes into comments and papers, so anything but printable ASCII is written as an escape. */
export function repeatCommand(
  request: TrainingRequest,
  { contest, trainer, settings }: TrainingPlan,
  evaluations: number,
): string {
  const { method, parameters, options, seed } = settings;
  const against = (request.against ?? []).map(sourceWord);
  const command = shellCommand([
    ...["tiltyard", "train", contest.id, "--method"],
    [method, ...changed(trainer.methods[method].parameters ?? {}, parameters)].join(),
    ...changed(contest.options, options).flatMap((option) => ["--set", option]),
    ...(against.length > 0 ? ["--against", ...against] : []),
    ...["--seed", seed, "--evaluations", String(evaluations), "--out", "DIR"],
  ]);
  return command.replace(/[^ -~]/gu, (letter) => `\\u{${letter.codePointAt(0)?.toString(16)}}`);
}
