import { InputError, plural, quote, unknownName } from "../../core/errors.ts";
import { Refusal } from "../refusal.ts";
import { newToken, sha256 } from "./tokens.ts";
import type { Yard } from "./yard.ts";

export interface Entrant {
  readonly serial: number;
  /** Public, and the name of their entry in every run. */
  readonly name: string;
  /** Private: a roster's student number or login. */
  readonly id: string | null;
  readonly email: string | null;
  readonly shares: number;
  readonly extension: number | null;
  /** The reason. */
  readonly disqualified: string | null;
  readonly mark: number | null;
}

export interface Person {
  readonly name: string;
  readonly id?: string;
  readonly email?: string;
}

const LONGEST_NAME = 100;
const LONGEST_EMAIL = 254;

/** Names that differ only in case, width or invisible characters are one name. */
function fold(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/\p{DI}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

export function cleanName(given: string): string {
  const name = given.normalize().replace(/\s+/g, " ").trim();
  const isPlain = !/[\p{Cc}\p{Cs}\p{Bidi_C}\uFFFD]/u.test(name);
  if (fold(name) !== "" && name.length <= LONGEST_NAME && isPlain) return name;
  throw new InputError(`a name is 1 to ${LONGEST_NAME} readable characters, not ${quote(given)}.`);
}

export function allEntrants({ db }: Yard): Entrant[] {
  return db.all("SELECT * FROM entrants ORDER BY foldedName");
}

export function entrantAt({ db }: Yard, serial: number): Entrant {
  return db.one("SELECT * FROM entrants WHERE serial = ?", serial) as Entrant;
}

export function entrantWithToken({ db }: Yard, token: string): Entrant | undefined {
  return db.one("SELECT * FROM entrants WHERE tokenHash = ?", sha256(token));
}

/** Names and ids are kept distinct from each other, so that either picks out one entrant. */
export function entrantCalled({ db }: Yard, word: string): Entrant | undefined {
  return db.one("SELECT * FROM entrants WHERE id = ? OR foldedName = ?", word.trim(), fold(word));
}

/** Whoever has this id or name, or else this email address, which anybody can claim. */
export function findEntrant(yard: Yard, word: string): Entrant | undefined {
  const called = entrantCalled(yard, word);
  if (called) return called;
  const [first, second] = yard.db.all<Entrant>(
    "SELECT * FROM entrants WHERE email = ?",
    word.trim(),
  );
  if (!second) return first;
  throw new InputError(`${quote(word)} could be ${quote(first.name)} or ${quote(second.name)}.`);
}

export function needEntrant(yard: Yard, word: string): Entrant {
  const entrant = findEntrant(yard, word);
  if (entrant) return entrant;
  const names = allEntrants(yard).map(({ name }) => name);
  throw unknownName("entrant", word, names);
}

export function addEntrant(yard: Yard, person: Person): { entrant: Entrant; token: string } {
  const [name, email] = [cleanName(person.name), person.email?.trim() || null];
  if (email && (email.length > LONGEST_EMAIL || !/^[^\s@]+@[^\s@]+$/.test(email))) {
    throw new InputError(`${quote(email)} is not an email address.`);
  }
  const taken = [name, person.id].find((word) => word && entrantCalled(yard, word));
  if (taken) throw new Refusal(409, `${quote(taken)} is somebody's name or id already.`);
  const { token, hash } = newToken();
  const sql = "INSERT INTO entrants (name, foldedName, id, email, tokenHash) VALUES (?,?,?,?,?)";
  yard.db.run(sql, name, fold(name), person.id || null, email, hash);
  return { entrant: entrantCalled(yard, name) as Entrant, token };
}

/** Somebody signs themselves up. */
export function register(yard: Yard, { name, email }: Person): { name: string; token: string } {
  const { registration, "entrant-limit": most } = yard.settings;
  if (registration === "roster") {
    throw new Refusal(403, "entry is by the organiser's list. Ask them for your token.");
  }
  if (Date.now() > yard.deadline() || yard.isPublished()) {
    throw new Refusal(403, "registration closed at the deadline.");
  }
  if (yard.db.one("SELECT 1 FROM entrants WHERE serial >= ?", most)) {
    throw new Refusal(
      403,
      `the contest is full at ${plural(most, "entrant")}. Tell the organiser.`,
    );
  }
  const { entrant, token } = addEntrant(yard, { name, email });
  return { name: entrant.name, token };
}

export function changeEntrant<Column extends "shares" | "extension" | "disqualified" | "mark">(
  { db }: Yard,
  { serial }: Entrant,
  column: Column,
  value: Entrant[Column],
): void {
  db.run(`UPDATE entrants SET ${column} = ? WHERE serial = ?`, value, serial);
}

/** Replaces an entrant's token, or with no entrant the organiser's. */
export function renewToken(yard: Yard, entrant?: Entrant): string {
  const { token, hash } = newToken();
  if (!entrant) yard.setFact("organiserHash", hash);
  else yard.db.run("UPDATE entrants SET tokenHash = ? WHERE serial = ?", hash, entrant.serial);
  return token;
}
