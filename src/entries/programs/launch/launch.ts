import type { ProtocolProgram } from "../../../core/entry.ts";
import type { ProgramLimits } from "../../../core/protocol.ts";
import type { Log } from "../../log.ts";
import { startInSandbox } from "./bubblewrap.ts";
import { startContainer } from "./container.ts";
import { acceptOnPort } from "./port.ts";
import type { Running } from "./running.ts";
import { startUnconfined } from "./unconfined.ts";

export async function launch(
  program: ProtocolProgram,
  limits: ProgramLimits,
  log: Log,
): Promise<Running> {
  if (program.kind === "port") return acceptOnPort(program.port);
  if (program.kind === "container") return startContainer(program, limits, log);
  return program.sandbox ? startInSandbox(program, limits, log) : startUnconfined(program, log);
}
