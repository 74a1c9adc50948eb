import { basename, extname, join } from "node:path";
import type { Contest } from "../core/contest.ts";
import { InputError, unknownName } from "../core/errors.ts";
import { packagePath } from "../files/package.ts";
import { listFolder, readBytes } from "../files/read.ts";
import { writeNewFile } from "../files/write.ts";

const C_IMAGE = `FROM gcc:14 AS build
COPY . .
RUN gcc -O2 -static -x c $(ls *.c *.inc 2>/dev/null) -o /entry -lm

FROM scratch
COPY --from=build /entry /entry
CMD ["/entry"]
`;

const scriptImage = (base: string, ...command: string[]) =>
  `FROM ${base}\nWORKDIR /entry\nCOPY . .\nCMD ${JSON.stringify(command)}\n`;

const LANGUAGES: Readonly<Record<string, { endings: string[]; dockerfile: string }>> = {
  c: { endings: [".c", ".inc"], dockerfile: C_IMAGE },
  python: { endings: [".py"], dockerfile: scriptImage("python:3-slim", "python3", "entry.py") },
  ts: { endings: [".ts"], dockerfile: scriptImage("node:24-slim", "node", "entry.ts") },
};

/** Writes a first entry, which scores as it stands, and returns the paths of its files. */
export function writeStarter(contest: Contest, language: string, folder: string): string[] {
  const starters = contest.protocol?.starters;
  if (!starters)
    throw new InputError(`${contest.id} has no starter, because its entries are not programs.`);
  if (!Object.hasOwn(LANGUAGES, language.toLowerCase()))
    throw unknownName("language", language, Object.keys(LANGUAGES));
  const { endings, dockerfile } = LANGUAGES[language.toLowerCase()];
  const sources = listFolder(packagePath(starters)).filter((path) =>
    endings.includes(extname(path)),
  );
  const written = sources.map((source) => {
    const path = join(folder, basename(source));
    writeNewFile(path, readBytes(source));
    return path;
  });
  writeNewFile(join(folder, "Dockerfile"), dockerfile);
  return [...written, join(folder, "Dockerfile")];
}
