// Docker or Podman, whichever answers.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { InputError } from "../../../core/errors.ts";

const ANSWER_MILLISECONDS = 60_000;

async function output([program, ...words]: readonly string[]): Promise<string | undefined> {
  const asked = promisify(execFile)(program, words, { timeout: ANSWER_MILLISECONDS });
  return asked.then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
}

let found: Promise<string[] | undefined> | undefined;

/** The engine's command, with any flags that the user gave it. */
export function findEngine(): Promise<string[] | undefined> {
  found ??= (async () => {
    const chosen = process.env.TILTYARD_CONTAINER_ENGINE?.trim().split(/\s+/);
    for (const command of chosen?.[0] ? [chosen] : [["docker"], ["podman"]]) {
      if ((await output([...command, "version"])) !== undefined) return command;
    }
    return undefined;
  })();
  return found;
}

export const NO_ENGINE =
  "no container engine answers. Start Docker or install Podman, or set TILTYARD_CONTAINER_ENGINE to the command.";

export async function engine(): Promise<string[]> {
  const command = await findEngine();
  if (!command) throw new InputError(NO_ENGINE);
  return command;
}

/** What the engine prints, or `undefined` if it fails. */
export async function askEngine(...words: string[]): Promise<string | undefined> {
  return output([...(await engine()), ...words]);
}

export async function imageId(image: string): Promise<string> {
  const id = await askEngine("image", "inspect", "--format", "{{.Id}}", "--", image);
  if (id) return id;
  throw new InputError(
    "there is no such image here, and Tiltyard never pulls one. Build, load or pull it first.",
    { file: `docker:${image}` },
  );
}
