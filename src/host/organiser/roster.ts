import { isDeepStrictEqual } from "node:util";
import Papa from "papaparse";
import type { TextFile } from "../../core/contest.ts";
import { InputError, type Place, plural, quote } from "../../core/errors.ts";
import { toCsv } from "../../files/csv.ts";
import { addEntrant, cleanName, entrantCalled, type Person } from "../store/entrants.ts";
import type { Yard } from "../store/yard.ts";

export interface IssuedToken extends Person {
  readonly token: string;
}

/** Headings in lower case, without spaces or punctuation. An earlier pattern is preferred. */
const HEADINGS = {
  id: [/^(student|user|sis|sisuser)?(id|number|no|idnumber)$/, /^(username|login)$/],
  name: [/^(full|student|display|team)?name$/, /^(entrant|student|team)$/],
  first: [/^(first|given|fore)names?$/],
  last: [/^(last|family|sur)name$/],
  email: [/^(student)?e?mail(address)?$/],
};
const SEPARATORS = [",", ";", "\t", "|"];

function columnsOf(cells: readonly string[]) {
  const words = cells.map((cell) => cell.toLowerCase().replace(/[^a-z]/g, ""));
  const find = (patterns: RegExp[]) =>
    patterns.map((one) => words.findIndex((word) => one.test(word))).find((at) => at >= 0) ?? -1;
  const { id, name, first, last, email } = HEADINGS;
  return {
    id: find(id),
    name: find(name),
    first: find(first),
    last: find(last),
    email: find(email),
  };
}

/** The header decides the separator, which a title above it would mislead a count about. */
function findHeader(lines: readonly string[]) {
  for (const [index, line] of lines.slice(0, 50).entries()) {
    const readings = SEPARATORS.map((delimiter) => {
      const [cells = []] = Papa.parse<string[]>(line, { delimiter }).data;
      return { index, delimiter, headings: cells, columns: columnsOf(cells) };
    }).filter(({ columns }) => columns.name >= 0 || columns.last >= 0);
    if (readings.length > 0)
      return readings.sort((a, b) => b.headings.length - a.headings.length)[0];
  }
  return undefined;
}

export function readRoster({ path: file, text }: TextFile): (Person & { place: Place })[] {
  const lines = text.split("\n");
  const header = findHeader(lines);
  if (!header) {
    const cause = "there is no name column. Put a header above the rows, such as: id,name,email";
    throw new InputError(cause, { file });
  }
  const { columns, delimiter, headings } = header;
  const width = headings.length;
  const people: (Person & { place: Place })[] = [];
  let line = header.index + 2;
  Papa.parse<string[]>(lines.slice(header.index + 1).join("\n"), {
    delimiter,
    step({ data, errors }) {
      const place = { file, line };
      line += data.join("").split("\n").length;
      if (errors[0]) throw new InputError(`${errors[0].message}.`, place);
      const cells = data.map((cell) => cell.trim());
      if (!cells.some(Boolean)) return;
      if (cells.length < width || cells.slice(width).some(Boolean)) {
        throw new InputError(
          `this row has ${plural(cells.length, "cell")}, and the header ${width}.`,
          place,
        );
      }
      const [id, email] = [cells[columns.id], cells[columns.email]];
      const name = cells[columns.name] ?? `${cells[columns.first] ?? ""} ${cells[columns.last]}`;
      if (name.includes("\uFFFD")) {
        throw new InputError("this name is not readable. Save the file as UTF-8.", place);
      }
      const isRepeatedHeader = isDeepStrictEqual(data, headings);
      if (!isRepeatedHeader) people.push({ name, id, email, place });
    },
  });
  if (people.length === 0) throw new InputError("there is nobody in it.", { file });
  return people;
}

/** Somebody is known by their id, or without one by their email address, or else by their name. */
function identityOf({ id, email, name }: Person): [column: string, value: string] {
  if (id) return ["id", id];
  return email ? ["email", email] : ["name", cleanName(name)];
}

/** Adds those who are new, so the same roster can be given again when it has grown. */
export function enrol(yard: Yard, roster: TextFile): IssuedToken[] {
  const seen = new Set<string>();
  return readRoster(roster).flatMap(({ place, ...person }) => {
    try {
      const [column, value] = identityOf(person);
      if (seen.has(value.toLowerCase())) throw new InputError(`${quote(value)} is listed twice.`);
      seen.add(value.toLowerCase());
      if (yard.db.one(`SELECT 1 FROM entrants WHERE ${column} = ?`, value)) return [];
      let name = cleanName(person.name);
      for (let copy = 2; entrantCalled(yard, name); copy++)
        name = `${cleanName(person.name)} (${copy})`;
      return [{ ...person, name, token: addEntrant(yard, { ...person, name }).token }];
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.message, place) : error;
    }
  });
}

export function tokensCsv(tokens: readonly IssuedToken[]): string {
  const rows = tokens.map(({ id, name, email, token }) => [id, name, email, token]);
  return toCsv([["id", "name", "email", "token"], ...rows]);
}
