import { serveQueue } from "../judge/queue/server.ts";
import { interruptible, tell } from "./output/terminal.ts";

interface Flags {
  readonly queue: string;
  readonly workers?: string;
  readonly contest?: string[];
  readonly sandbox: boolean;
}

export function run({ contest, ...flags }: Flags): Promise<void> {
  return interruptible((signal) =>
    serveQueue({ ...flags, contests: contest, signal, onNote: tell }),
  );
}
