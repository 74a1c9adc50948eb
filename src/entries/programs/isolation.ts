// Finds out by trying what isolation this machine really gives.
import { rmdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { InputError } from "../../core/errors.ts";
import { Log } from "../log.ts";
import { startInSandbox } from "./launch/bubblewrap.ts";
import { Cgroup } from "./launch/cgroup.ts";
import { findEngine, NO_ENGINE } from "./launch/engine.ts";
import { BUILD_LIMITS } from "./limits.ts";

export interface Check {
  readonly name: string;
  readonly active: boolean;
  /** What is in force, or why not and how to get it. */
  readonly detail: string;
}

/** The end marker of a tar archive is an archive of nothing. */
const EMPTY_ARCHIVE = new Uint8Array(10_240);
const TOOLS = ["python3", "node", "bash", "cc", "c++", "java", "make"];

/** The tools that an entry finds in its sandbox. */
async function toolsInSandbox(): Promise<string[]> {
  const run = `for tool in ${TOOLS.join(" ")}; do command -v $tool >/dev/null && echo $tool; done`;
  const running = await startInSandbox(
    { kind: "built", archive: EMPTY_ARCHIVE, run, sandbox: true },
    BUILD_LIMITS,
    new Log(),
  );
  try {
    return (await text(running.output)).trim().split("\n");
  } finally {
    await running.stop();
  }
}

async function sandboxChecks(): Promise<Check[]> {
  let tools: string[];
  try {
    tools = await toolsInSandbox();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ name: "sandbox", active: false, detail: error.message }];
  }
  const cgroup = Cgroup.create(BUILD_LIMITS["memory-limit"]);
  for (const path of cgroup?.paths ?? []) rmdirSync(path);
  const missing = TOOLS.filter((tool) => !tools.includes(tool));
  const lacks =
    missing.length > 0 ? `; to get ${missing.join(", ")}, install them system-wide` : "";
  return [
    {
      name: "sandbox",
      active: true,
      detail:
        "bubblewrap: no network, home or other files; limits on time, processes, disk and output",
    },
    {
      name: "control groups",
      active: cgroup !== undefined,
      detail: cgroup
        ? "the kernel limits memory and counts CPU time for each program as a whole"
        : "memory and CPU time are read 20 times a second, which a hostile program can partly evade. Start Tiltyard under `systemd-run --user --scope`, or as root.",
    },
    { name: "languages", active: true, detail: `entries can use ${tools.join(", ")}${lacks}` },
  ];
}

export async function doctor(): Promise<Check[]> {
  const engine = await findEngine();
  return [
    { name: "C as WebAssembly", active: true, detail: "built in; needs nothing of the system" },
    ...(await sandboxChecks()),
    { name: "containers", active: engine !== undefined, detail: engine?.join(" ") ?? NO_ENGINE },
  ];
}
