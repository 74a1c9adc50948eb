import { InputError } from "../core/errors.ts";
import { hasEnding } from "../files/read.ts";
import { type PictureRequest, picture } from "../view/picture.ts";
import { writeOutput } from "./output/file.ts";

type Flags = Omit<PictureRequest, "run" | "format"> & {
  readonly out: string;
  readonly force?: boolean;
};

export async function run(folder: string, { out, force, ...flags }: Flags): Promise<void> {
  const format = (["png", "svg"] as const).find((name) => hasEnding(out, `.${name}`));
  if (!format) throw new InputError("a picture's name must end in .png or .svg.", { file: out });
  await writeOutput(out, force, () => picture({ ...flags, run: folder, format }));
}
