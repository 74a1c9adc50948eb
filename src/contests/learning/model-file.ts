import type { EntryFormat, TextFile } from "../../core/contest.ts";
import { InputError, plural, quote } from "../../core/errors.ts";
import type { Spaces } from "./environments/environment.ts";
import type { Model } from "./learners/model.ts";
import { checkModel, featuresOf } from "./learners/model-check.ts";

const FORMAT = "tiltyard-model";
const VERSION = 1;

/** Where a model came from. It plays on any environment with as many features and actions. */
export interface Origin {
  readonly environment?: string;
  readonly learner?: string;
}

/** JSON, with each rule on a line of its own. */
export function writeModel(model: Model, origin: Origin = {}): string {
  const fields = Object.entries({ format: FORMAT, version: VERSION, ...origin, ...model });
  const lines = fields
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => {
      if (key !== "rules") return `  "${key}": ${JSON.stringify(value)}`;
      const rules = (value as unknown[]).map((rule) => `\n    ${JSON.stringify(rule)}`);
      return `  "${key}": [${rules.join()}\n  ]`;
    });
  return `{\n${lines.join(",\n")}\n}\n`;
}

/** Throws an `InputError` that names the first thing wrong with the text. */
export function readModel(text: string, path = "model"): Model & Origin {
  const refuse = (cause: string) =>
    new InputError(`${cause} Use a model.json as \`tiltyard train\` writes it.`, { file: path });
  let data: { format?: unknown; version?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw refuse(`this is not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}.`);
  }
  if (data?.format !== FORMAT) throw refuse(`this is not a model: its format is not "${FORMAT}".`);
  if (data.version !== VERSION) {
    throw refuse(`version must be the number ${VERSION}, not ${quote(String(data.version))}.`);
  }
  return checkModel(data, refuse);
}

export function modelFormat(id: string, { observationSpace, actionSpace }: Spaces): EntryFormat {
  const shape = (features: number, actions: number) =>
    `${plural(features, "feature")} and ${plural(actions, "action")}`;
  return {
    endings: [".json"],
    read({ path, text }: TextFile, notify) {
      const model = readModel(text, path);
      const wanted = shape(observationSpace.low.length, actionSpace.n);
      const found = shape(featuresOf(model) ?? observationSpace.low.length, model.actions);
      if (found !== wanted) {
        const cause = `this model is for ${found}, but ${id} has ${wanted}.`;
        throw new InputError(`${cause} Train one on ${id}.`, { file: path });
      }
      if (model.environment !== undefined && model.environment !== id) {
        notify(`${path} was trained on ${quote(String(model.environment))}, not on ${id}.`);
      }
      return [{ data: model }];
    },
  };
}
