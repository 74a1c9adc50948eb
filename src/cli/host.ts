import { once } from "node:events";
import { shellCommand } from "../core/shell.ts";
import { type HostRequest, host } from "../host/host.ts";
import { interruptible, print, tell } from "./output/terminal.ts";

export async function run(folder: string, flags: Omit<HostRequest, "folder">): Promise<void> {
  const hosting = await host({ ...flags, folder, onNote: tell });
  await interruptible((signal) => {
    const renew = shellCommand(["tiltyard", "organise", "token", folder]);
    tell(
      hosting.organiserToken
        ? `Sign in with the organiser's token, which is shown only now: ${hosting.organiserToken}`
        : `If the organiser's token is lost: ${renew}`,
    );
    print(hosting.url);
    tell("The portal is at this address. Ctrl-C stops it, and the same command carries on.");
    return once(signal, "abort");
  });
  await hosting.close();
}
