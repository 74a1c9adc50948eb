import Sqlite from "libsql";
import { InputError } from "../../core/errors.ts";
import { MIGRATIONS } from "./migrations.ts";

type Value = string | number | null;

/** The organiser's commands write from another process, for a few milliseconds at a time. */
const BUSY_MILLISECONDS = 10_000;

/** SQLite, where a write that has returned survives a kill or a power cut. */
export class Database {
  private readonly sqlite: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement<[Value[]]>>();
  private isInTransaction = false;

  constructor(path: string, migrations = MIGRATIONS) {
    this.sqlite = new Sqlite(path);
    try {
      this.sqlite.exec(`PRAGMA busy_timeout = ${BUSY_MILLISECONDS}; PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON`);
    } catch (error) {
      const cause = `the database cannot be opened: ${(error as Error).message}.`;
      throw new InputError(cause, { file: path });
    }
    this.transaction(() => {
      const [{ user_version: version }] = this.all<{ user_version: number }>("PRAGMA user_version");
      if (version > migrations.length) {
        throw new InputError("a newer Tiltyard wrote this. Upgrade to open it.", { file: path });
      }
      for (const step of migrations.slice(version)) this.sqlite.exec(step);
      this.sqlite.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.prepared(sql).all(storable(values)) as Row[];
  }

  one<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  run(sql: string, ...values: Value[]): void {
    this.prepared(sql).run(storable(values));
  }

  /** All of `work` or none of it. A nested call joins the outer one. */
  transaction<Result>(work: () => Result): Result {
    if (this.isInTransaction) return work();
    this.sqlite.exec("BEGIN IMMEDIATE");
    this.isInTransaction = true;
    try {
      const result = work();
      this.sqlite.exec("COMMIT");
      return result;
    } finally {
      this.isInTransaction = false;
      // After some errors, such as a full disk, SQLite has rolled back by itself.
      if (this.sqlite.inTransaction) this.sqlite.exec("ROLLBACK");
    }
  }

  close(): void {
    this.statements.clear();
    this.sqlite.close();
  }

  private prepared(sql: string): Sqlite.Statement<[Value[]]> {
    const statement = this.statements.get(sql) ?? this.sqlite.prepare<[Value[]]>(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}

/** The driver reads text back only as far as its first NUL. */
function storable(values: Value[]): Value[] {
  return values.map((value) => (typeof value === "string" ? value.replaceAll("\0", " ") : value));
}

/** Keeps a second host out until the release. The system drops the lock when its holder dies. */
export function holdLock(path: string): () => void {
  const sqlite = new Sqlite(path);
  try {
    sqlite.exec("PRAGMA busy_timeout = 0; BEGIN EXCLUSIVE");
  } catch {
    sqlite.close();
    throw new InputError("another host is serving this contest. Stop it first.", { file: path });
  }
  return () => sqlite.close();
}
