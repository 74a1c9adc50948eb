// Files that are made by a clerk when first asked for, and kept until the host starts again.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { extname } from "node:path";
import { hashOf } from "../files/hash.ts";
import { packagePath } from "../files/package.ts";
import { writeAtomically } from "../files/write.ts";
import { rulesText } from "./pages/manual.ts";
import { acceptedSorts } from "./settings.ts";
import { PRACTICE_SEED } from "./store/practice.ts";
import type { Yard } from "./store/yard.ts";
import { hireClerks } from "./work/staff.ts";

export interface Download {
  readonly name: string;
  readonly label: string;
  write(file: string): Promise<void> | void;
}

const LANGUAGES = { c: "C", python: "Python", ts: "TypeScript" };

export class Downloads {
  /** What anybody may have. */
  readonly offered: readonly Download[];
  private readonly yard: Yard;
  private readonly clerks = hireClerks(1);
  private readonly underWay = new Map<string, Promise<void>>();

  constructor(yard: Yard) {
    this.yard = yard;
    rmSync(yard.path("cache"), { recursive: true, force: true });
    this.offered = [...this.texts(), ...this.zips()];
  }

  /** The path of the file that `write` makes. */
  async made(name: string, write: Download["write"]): Promise<string> {
    const file = this.yard.path("cache", name);
    if (!this.underWay.has(name) && !existsSync(file)) {
      const writing = Promise.resolve(write(file)).finally(() => this.underWay.delete(name));
      this.underWay.set(name, writing);
    }
    await this.underWay.get(name);
    return file;
  }

  /** The viewer's page for a run; with `entrant`, for their part of it alone. */
  replay(run: string, entrant?: string): Promise<string> {
    const request = { run, contest: this.yard.address, entries: entrant ? [entrant] : undefined };
    return this.made(`${hashOf(request)}.html`, (file) =>
      this.clerks.run("writeReplay", { ...request, file }),
    );
  }

  close(): Promise<void> {
    return this.clerks.close();
  }

  private *texts(): Generator<Download> {
    const { contest } = this.yard;
    const { starter, rivals } = contest.terms ?? {};
    const text = (name: string, label: string, contents: string): Download => ({
      name,
      label,
      write: (file) => writeAtomically(file, contents, { fsync: false }),
    });
    yield text("rules.md", "The rules, as Markdown", rulesText(contest));
    if (starter)
      yield text(`starter${contest.entryFormat?.endings[0]}`, "A starter entry", starter);
    if (rivals) {
      const contents = readFileSync(packagePath(rivals), "utf8");
      yield text(`rivals${extname(rivals)}`, "Your rivals in practice", contents);
    }
  }

  private *zips(): Generator<Download> {
    const { contest, address, settings } = this.yard;
    const sorts = acceptedSorts(settings);
    for (const [language, name] of Object.entries(contest.protocol?.starters ? LANGUAGES : {})) {
      const isTaken = sorts.some((sort) => (sort === "c" ? language === "c" : sort !== "data"));
      if (!isTaken) continue;
      yield {
        name: `starter-${language}.zip`,
        label: `A starter entry in ${name}`,
        write: (file) => this.clerks.run("writeStarter", { file, contest: address, language }),
      };
    }
    if (!contest.instances) return;
    const { options, "practice-trials": count } = settings;
    const request = { contest: address, seed: PRACTICE_SEED, options, count };
    yield {
      name: "examples.zip",
      label: `The practice ${contest.instances.noun}s`,
      write: (file) => this.clerks.run("writeExamples", { ...request, file }),
    };
  }
}
