import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Contest } from "../../core/contest.ts";
import { InputError } from "../../core/errors.ts";
import { onUserPath } from "../../files/system-errors.ts";
import { chooseSeed } from "../../judge/seeds.ts";
import type { Results } from "../api-types.ts";
import type { Settings } from "../settings.ts";
import { type Configuration, readSettings, SETTINGS_FILE } from "../settings-file.ts";
import { isoIn, parseMoment } from "../time.ts";
import { Database } from "./database.ts";
import { sha256 } from "./tokens.ts";

/** The single values that a contest keeps. */
interface Facts {
  /** Secret until the results are published. */
  seed: string;
  organiserHash: string;
  /** As last read, to tell what has been edited. */
  settings: Settings;
  deadline: number | null;
  dropped: string[];
  /** Rises whenever practice must be played again. */
  practiceEdition: number;
  /** The number of the run of the finals that `results` came from. */
  published: number;
  results: Results;
}

/** A hosted contest's folder: its settings, its database and its files. */
export class Yard {
  readonly folder: string;
  readonly settings: Settings;
  readonly contest: Contest;
  readonly address: string;
  readonly db: Database;
  /** What is published in the seed's place. */
  readonly seedHash: string;

  private constructor(folder: string, { settings, contest, address }: Configuration) {
    this.folder = folder;
    this.settings = settings;
    this.contest = contest;
    this.address = address;
    // It holds the seed and everyone's code, so other users of the machine are kept out.
    onUserPath(folder, () => mkdirSync(this.path(), { recursive: true, mode: 0o700 }));
    this.db = new Database(this.path("contest.db"));
    this.seedHash = this.db.transaction(() => {
      this.adoptSettings();
      return sha256(this.fact("seed") ?? this.drawSeed());
    });
  }

  static async open(folder: string): Promise<Yard> {
    const file = join(folder, SETTINGS_FILE);
    if (!existsSync(file)) {
      throw new InputError("there is no contest here. `tiltyard host` starts one.", { file });
    }
    return new Yard(resolve(folder), await readSettings(file));
  }

  /** An absolute path among the contest's data. */
  path(...parts: string[]): string {
    return join(this.folder, "data", ...parts);
  }

  fact<Key extends keyof Facts>(key: Key): Facts[Key] | undefined {
    const row = this.db.one<{ json: string }>("SELECT json FROM facts WHERE key = ?", key);
    return row && JSON.parse(row.json);
  }

  setFact<Key extends keyof Facts>(key: Key, value: Facts[Key]): void {
    this.db.run("REPLACE INTO facts VALUES (?, ?)", key, JSON.stringify(value));
  }

  audit(action: string, detail: string): void {
    const sql = "INSERT INTO audit (at, action, detail) VALUES (?, ?, ?)";
    this.db.run(sql, Date.now(), action, detail);
  }

  iso(moment: number): string {
    return isoIn(this.settings["time-zone"], moment);
  }

  /** Everyone's deadline, or a later one of the entrant's own. Infinite while there is none. */
  deadline(extension: number | null = null): number {
    return Math.max(this.fact("deadline") ?? Infinity, extension ?? 0);
  }

  isPublished(): boolean {
    return this.fact("published") !== undefined;
  }

  practiseAgain(): void {
    this.setFact("practiceEdition", (this.fact("practiceEdition") ?? 0) + 1);
    this.db.run("UPDATE submissions SET practice = NULL, retryAt = 0");
  }

  private drawSeed(): string {
    const seed = chooseSeed(undefined);
    this.setFact("seed", seed);
    this.audit("seed", `Drew the seed of the finals. Its SHA-256 is ${sha256(seed)}.`);
    return seed;
  }

  /** An edit of the file is an act of the organiser like any other, so it is logged. */
  private adoptSettings(): void {
    const [was, now] = [this.fact("settings"), this.settings];
    const show = (settings: Settings | undefined, key: keyof Settings) =>
      JSON.stringify(settings?.[key]);
    const keys = Object.keys(now) as (keyof Settings)[];
    const changed = keys.filter((key) => show(was, key) !== show(now, key));
    if (changed.length === 0) return;
    if (changed.includes("contest") && this.db.one("SELECT 1 FROM submissions LIMIT 1")) {
      const cause = `this folder holds submissions to ${was?.contest}. Host ${now.contest} in another.`;
      throw new InputError(cause, { file: join(this.folder, SETTINGS_FILE) });
    }
    if (changed.includes("deadline") || (now.deadline && changed.includes("time-zone"))) {
      this.setFact("deadline", now.deadline ? parseMoment(now.deadline, now["time-zone"]) : null);
    }
    if (changed.includes("options") || changed.includes("practice-trials")) this.practiseAgain();
    this.setFact("settings", now);
    for (const key of was ? changed : []) {
      this.audit("settings", `Changed ${key} from ${show(was, key)} to ${show(now, key)}.`);
    }
  }
}
