import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { ContainerProgram } from "../../../core/entry.ts";
import { InputError } from "../../../core/errors.ts";
import { Fault, type ProgramLimits } from "../../../core/protocol.ts";
import type { Log } from "../../log.ts";
import { cpuBackstop, DISK_MIB, MOST_OPEN_FILES, MOST_PROCESSES } from "../limits.ts";
import { Cgroup } from "./cgroup.ts";
import { askEngine, engine } from "./engine.ts";
import { guard } from "./guard.ts";
import { ProcessTree } from "./process-tree.ts";
import { once, type Running, streamsOf } from "./running.ts";

/** The status with which an engine says that the fault is its own. */
const ENGINE_FAILED = 125;
const IMAGE_AT_FAULT = /no command|not found|invalid|duplicate mount|exec format|not a directory/i;
const KILLED = 137;

function confinement(limits: ProgramLimits): string[] {
  const [memory, cpu] = [`${limits["memory-limit"]}m`, cpuBackstop(limits)];
  return [
    "--pull never --network none --read-only --cap-drop all --security-opt no-new-privileges",
    `--user 65534:65534 --log-driver none --tmpfs /tmp:rw,exec,size=${DISK_MIB}m,mode=1777`,
    `--memory ${memory} --memory-swap ${memory} --pids-limit ${MOST_PROCESSES}`,
    `--ulimit nofile=${MOST_OPEN_FILES}:${MOST_OPEN_FILES} --ulimit cpu=${cpu}:${cpu + 1}`,
    // The kernel counts this over all containers of the user; the limit above is each one's own.
    `--ulimit nproc=${32 * MOST_PROCESSES}:${32 * MOST_PROCESSES}`,
  ].flatMap((flags) => flags.split(" "));
}

export async function startContainer(
  { image, archive }: ContainerProgram,
  limits: ProgramLimits,
  log: Log,
): Promise<Running> {
  const [program, ...flags] = await engine();
  if (archive) await (await import("./image-archive.ts")).loadImage(archive.path, image);
  const inspect = (format: string) => askEngine("container", "inspect", "--format", format, name);
  // A volume is a way to fill the machine's disk.
  const volumes = await askEngine(
    "image",
    "inspect",
    "--format",
    "{{json .Config.Volumes}}",
    "--",
    image,
  );
  const inMemory = Object.keys(JSON.parse(volumes || "null") ?? {}).filter(
    (path) => path !== "/tmp",
  );
  const name = `tiltyard-${randomUUID()}`;
  const removal = guard({ command: [program, ...flags, "rm", "--force", "--volumes", name] });
  const child = spawn(program, [
    ...[
      ...flags,
      "run",
      "--interactive",
      "--name",
      name,
      "--stop-timeout",
      "0",
      ...confinement(limits),
    ],
    ...inMemory.flatMap((path) => ["--tmpfs", `${path}:rw,size=${DISK_MIB}m,mode=1777`]),
    ...["--", image],
  ]);
  const streams = streamsOf(child, log);
  const stop = once(async () => {
    await removal();
    child.kill("SIGKILL");
    await streams.ended;
  });

  // Limits count from when it is up, since an engine can take seconds to get there.
  let state: string[] = [];
  while (!Number(state[0]) && child.exitCode === null && child.signalCode === null) {
    await setTimeout(50);
    state = (await inspect("{{.State.Pid}} {{.Id}}"))?.split(" ") ?? [];
  }
  if (
    child.exitCode === ENGINE_FAILED &&
    (await inspect("{{.State.ExitCode}}")) !== `${ENGINE_FAILED}`
  ) {
    await stop();
    if (IMAGE_AT_FAULT.test(log.text())) throw new Fault("crash", "its image cannot be started");
    throw new InputError(`${program} could not start the container: ${log.text().trim()}`);
  }
  // Absent when the engine is in a virtual machine, whose processes we cannot see.
  const cgroup = Cgroup.ofContainer(Number(state[0]), state[1]);
  const upSince = performance.now();
  const tree = new ProcessTree(Number(state[0]));
  return {
    ...streams,
    stop,
    usage() {
      const usage = cgroup && tree.usage();
      return usage && { ...usage, cpuSeconds: cgroup.cpuSeconds(), memoryBytes: 0 };
    },
    // Podman often leaves OOMKilled unset, and only the kernel's limits kill a first process.
    async limitReached() {
      if (child.exitCode !== KILLED) return undefined;
      const mayBeTime = !cgroup && performance.now() - upSince > 1000 * limits["time-limit"];
      return mayBeTime && (await inspect("{{.State.OOMKilled}}")) !== "true" ? "time" : "memory";
    },
  };
}
