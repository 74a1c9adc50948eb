import Sqlite from "libsql";
import { InputError } from "../../core/errors.ts";
import { MIGRATIONS } from "./migrations.ts";

type Value = string | number | null;

/** The organiser's commands write from another process, for a few milliseconds at a time. */
const BUSY_MILLISECONDS = 10_000;
/** A group gathers for this many times as long as the last took, so commits never fill the time. */
const GATHERING = 3;
const LONGEST_GATHERING_MILLISECONDS = 100;

interface Grouped {
  /** Does the work, and returns what tells its caller. */
  attempt(): () => void;
  reject(error: unknown): void;
}

/** SQLite, where a write that has returned survives a kill or a power cut. */
export class Database {
  private readonly sqlite: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement<[Value[]]>>();
  private readonly group: Grouped[] = [];
  private commitMilliseconds = 0;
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
    this.needOpen().exec("BEGIN IMMEDIATE");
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

  /** A transaction that shares its wait for the disk, which blocks the process, with others. */
  grouped<Result>(work: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      const attempt = () => {
        this.run("SAVEPOINT one");
        try {
          const result = work();
          return () => resolve(result);
        } catch (error) {
          this.run("ROLLBACK TO one");
          return () => reject(error);
        }
      };
      const pause = Math.min(GATHERING * this.commitMilliseconds, LONGEST_GATHERING_MILLISECONDS);
      if (this.group.push({ attempt, reject }) === 1) setTimeout(() => this.commitGroup(), pause);
    });
  }

  close(): void {
    this.statements.clear();
    if (this.sqlite.open) this.sqlite.close();
  }

  private commitGroup(): void {
    const [group, start] = [this.group.splice(0), performance.now()];
    try {
      for (const tell of this.transaction(() => group.map(({ attempt }) => attempt()))) tell();
    } catch (error) {
      for (const { reject } of group) reject(error);
    }
    this.commitMilliseconds = performance.now() - start;
  }

  /** The driver aborts the process if it is used after closing. */
  private needOpen(): Sqlite.Database {
    if (!this.sqlite.open) throw new Error("The contest's database has been closed.");
    return this.sqlite;
  }

  private prepared(sql: string): Sqlite.Statement<[Value[]]> {
    const statement = this.statements.get(sql) ?? this.needOpen().prepare<[Value[]]>(sql);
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
