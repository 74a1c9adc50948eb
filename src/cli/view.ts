import { once } from "node:events";
import { exportPage } from "../view/page.ts";
import { type ViewRequest, view } from "../view/server.ts";
import { writeOutput } from "./output/file.ts";
import { interruptible, print, tell } from "./output/terminal.ts";

type Flags = Omit<ViewRequest, "run"> & { readonly export?: string; readonly force?: boolean };

export async function run(folder: string, flags: Flags): Promise<void> {
  const request = { ...flags, run: folder };
  if (flags.export) return writeOutput(flags.export, flags.force, () => exportPage(request));
  const viewer = await view(request);
  await interruptible((signal) => {
    print(viewer.url);
    tell("Open this address in a browser. Ctrl-C stops it.");
    return once(signal, "abort");
  });
  await viewer.close();
}
