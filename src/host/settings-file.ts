import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { isMap, isScalar, isSeq, type ParsedNode, stringify } from "yaml";
import { builtinContestIds } from "../contests/registry.ts";
import type { Contest } from "../core/contest.ts";
import { InputError, type Place, unknownName } from "../core/errors.ts";
import { type OptionSpecs, type OptionsOf, resolveOptions } from "../core/options.ts";
import { readTextFile } from "../files/read.ts";
import { writeNewFile } from "../files/write.ts";
import { parseYaml } from "../files/yaml.ts";
import { contestAddress, loadContest } from "../judge/contests.ts";
import { type Settings, settingSpecs } from "./settings.ts";
import { parseMoment } from "./time.ts";

export const SETTINGS_FILE = "contest.yaml";
const VERSION = "1";

/** Defaults are written as comments, so that they follow the contest if that is changed. */
export async function writeSettings(file: string, given?: string): Promise<void> {
  const name = given ?? (await builtinContestIds())[0];
  const contest = await loadContest(name);
  const line = (key: string, value: unknown) => stringify({ [key]: value }, { lineWidth: 0 });
  const { "time-zone": zone, ...specs } = settingSpecs(contest);
  const isModule = name !== contest.id && existsSync(name);
  const parts = [
    `# A Tiltyard contest. A setting behind a # shows its default. Restart the host after a change.\nversion: ${VERSION}\n`,
    `# An id from \`tiltyard list\`. It is fixed by the first submission.\n${line("contest", isModule ? relative(dirname(file), name) : name)}`,
    `# ${zone.help}\n${line("time-zone", Intl.DateTimeFormat().resolvedOptions().timeZone ?? zone.default)}`,
    ...Object.entries(specs).map(([key, spec]) => `# ${spec.help}\n# ${line(key, spec.default)}`),
    `# The contest's own options, for practice and finals alike.\noptions:\n${Object.entries(
      contest.options,
    )
      .map(([key, spec]) => `  # ${line(key, spec.default).trim()}  # ${spec.help}\n`)
      .join("")}`,
  ];
  writeNewFile(file, parts.join("\n"));
}

type Fields = Map<string, { readonly node: ParsedNode | null; readonly place: Place }>;

function textOf(node: unknown, place: Place): string {
  if (isSeq(node)) return node.items.map((item) => textOf(item, place)).join(", ");
  if (isScalar(node)) return String(node.value).trim();
  throw new InputError("this must be a single value. Put it in quotes.", place);
}

/** Gives an error that has no place of its own the line that caused it. */
async function at<Value>(place: Place, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, place) : error;
  }
}

async function resolveFields<Specs extends OptionSpecs>(
  specs: Specs,
  fields: Fields,
  what: string,
): Promise<OptionsOf<Specs>> {
  const given: Record<string, string> = {};
  for (const [key, { node, place }] of fields) {
    if (!Object.hasOwn(specs, key)) throw unknownName(what, key, Object.keys(specs), place);
    given[key] = textOf(node, place);
    await at(place, () => resolveOptions(specs, { [key]: given[key] }, what));
  }
  return resolveOptions(specs, given, what);
}

export interface Configuration {
  readonly settings: Settings;
  readonly contest: Contest;
  /** How another process finds the contest. */
  readonly address: string;
}

export async function readSettings(file: string): Promise<Configuration> {
  const { document, placeAt } = parseYaml(readTextFile(file));

  function fieldsOf(map: ParsedNode | null | undefined): Fields {
    const fields: Fields = new Map();
    if (!map || (isScalar(map) && map.value === "")) return fields;
    if (!isMap(map)) throw new InputError("write lines of KEY: VALUE.", placeAt(map.range[0]));
    for (const { key, value } of map.items) {
      const place = placeAt(key.range[0]);
      const name = textOf(key, place).toLowerCase().replace(/[_ ]/g, "-");
      if (fields.has(name)) throw new InputError(`${name} is set twice.`, place);
      fields.set(name, { node: value, place });
    }
    return fields;
  }

  const fields = fieldsOf(document.contents);
  const [version, named, options] = ["version", "contest", "options"].map((key) => {
    const field = fields.get(key);
    fields.delete(key);
    return field;
  });
  if (version && textOf(version.node, version.place) !== VERSION) {
    throw new InputError(`this Tiltyard reads version ${VERSION}. Upgrade it.`, version.place);
  }
  if (!named) throw new InputError("name the contest, as in `contest: plants`.", { file });
  const name = textOf(named.node, named.place);
  const module = resolve(dirname(file), name);
  const address = contestAddress(/\.\w+$/.test(name) && existsSync(module) ? module : name);
  const contest = await at(named.place, () => loadContest(address));
  const settings = {
    contest: name,
    ...(await resolveFields(settingSpecs(contest), fields, "setting")),
    options: await resolveFields(contest.options, fieldsOf(options?.node), `${contest.id} option`),
  };
  if (settings.deadline) {
    parseMoment(settings.deadline, settings["time-zone"], fields.get("deadline")?.place);
  }
  return { settings, contest, address };
}
