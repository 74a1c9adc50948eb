import { appendFileSync, existsSync, mkdirSync, readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Outcome } from "../../core/outcome.ts";
import { lock } from "../../files/lock.ts";
import { onUserPath } from "../../files/system-errors.ts";
import { type Contents, toJson, writeAtomically } from "../../files/write.ts";
import type { Fixture, RunPlan } from "../plan.ts";
import { type Played, type RunResult, withoutLog } from "../results.ts";
import {
  ENTRIES,
  fixtureKey,
  instancePath,
  JOURNAL,
  LOCK,
  logPath,
  RESULTS,
  SCORES,
  SETTINGS,
} from "./layout.ts";
import { scoresHeader, scoresRows } from "./scores-csv.ts";
import { difference, settingsOf, storedForm } from "./settings.ts";

// Only a resumed run pays for loading the validator.
const reader = () => import("./read.ts");

/** A run on disk, written as it goes. The journal is the record; the CSV is made from it. */
export class RunFolder {
  played: Played = new Map();
  readonly close: () => void;
  private readonly path: string;
  private readonly plan: RunPlan;

  private constructor(path: string, plan: RunPlan) {
    this.path = path;
    this.plan = plan;
    this.close = lock(join(path, LOCK));
  }

  /** So that repeating a command that drew its seed resumes that run. */
  static async storedSeed(path: string): Promise<string | undefined> {
    return existsSync(join(path, SETTINGS)) ? (await reader()).readSettings(path).seed : undefined;
  }

  /** Starts a run in a new or empty folder, or takes up the same run where it stopped. */
  static async open(path: string, plan: RunPlan): Promise<RunFolder> {
    onUserPath(path, () => mkdirSync(path, { recursive: true }));
    const folder = new RunFolder(path, plan);
    try {
      if (existsSync(join(path, SETTINGS))) await folder.resume();
      else folder.begin();
      folder.copyInputs();
      folder.writeScores();
      return folder;
    } catch (error) {
      folder.close();
      throw error;
    }
  }

  append(batch: readonly [Fixture, Outcome[]][]): void {
    const lines = batch.map(([fixture, outcomes]) => {
      for (const [i, { log }] of outcomes.entries()) {
        if (log) this.saveLog(log, fixture.entries[i].name, fixture.round.name);
      }
      return `${JSON.stringify({ ...fixtureKey(this.plan, fixture), outcomes: outcomes.map(withoutLog) })}\n`;
    });
    onUserPath(this.path, () => {
      appendFileSync(join(this.path, JOURNAL), lines.join(""));
      appendFileSync(join(this.path, SCORES), scoresRows(this.plan, batch));
    });
  }

  saveLog(log: string, entry: string, instance?: string): void {
    writeAtomically(join(this.path, logPath(entry, instance)), log, { fsync: false });
  }

  finish(result: RunResult): void {
    this.writeScores();
    writeAtomically(join(this.path, RESULTS), toJson(result));
  }

  private begin(): void {
    // A kill may have left the lock, or the temporary file of the first write.
    const isOurs = (name: string) => name.startsWith(LOCK) || name.startsWith(`${SETTINGS}.`);
    if (readdirSync(this.path).some((name) => !name.startsWith(".") && !isOurs(name))) {
      throw new InputError("this folder is not empty and holds no run. Choose another.", {
        file: this.path,
      });
    }
    writeAtomically(join(this.path, SETTINGS), toJson(settingsOf(this.plan)));
  }

  private async resume(): Promise<void> {
    const { readSettings, readJournal } = await reader();
    const differs = difference(readSettings(this.path), settingsOf(this.plan));
    if (differs) {
      throw new InputError(`this folder holds another run: ${differs}. Choose another folder.`, {
        file: this.path,
      });
    }
    const { played, bytes } = readJournal(this.path, this.plan);
    this.played = played;
    if (existsSync(join(this.path, JOURNAL))) truncateSync(join(this.path, JOURNAL), bytes);
  }

  /** With these, the folder can be replayed after the originals have changed. */
  private copyInputs(): void {
    const { entries, given, contest } = this.plan;
    const copy = (name: string, text: Contents | undefined) => {
      const path = join(this.path, name);
      if (text !== undefined && !existsSync(path)) writeAtomically(path, text, { fsync: false });
    };
    // A line each, since all of a class's projects may not fit in one string.
    const lines = entries.map((entry) => Buffer.from(`${JSON.stringify(storedForm(entry))}\n`));
    copy(ENTRIES, Buffer.concat(lines));
    for (const { name, texts } of given) {
      for (const [i, { ending }] of (contest.instances?.files ?? []).entries()) {
        copy(instancePath(name, ending), texts?.[i]);
      }
    }
  }

  private writeScores(): void {
    const inOrder = this.plan.fixtures.map(
      (fixture) => [fixture, this.played.get(fixture) ?? []] as const,
    );
    writeAtomically(
      join(this.path, SCORES),
      scoresHeader(this.plan) + scoresRows(this.plan, inOrder),
    );
  }
}
