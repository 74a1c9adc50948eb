import type { Host } from "../../core/host.ts";
import type { Outcome } from "../../core/outcome.ts";
import { Fault, PROTOCOL_VERSION } from "../../core/protocol.ts";
import { Log } from "../log.ts";
import { Conversation } from "./conversation.ts";
import { launch } from "./launch/launch.ts";

function lost(fault: Fault): Outcome<never> {
  return { score: 0, verdict: fault.verdict, reason: fault.message };
}

/** Any other error is ours or the machine's, and stops the run. */
function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  throw error;
}

export const converse: Host["converse"] = async (program, { options, agent }, init, play) => {
  const log = new Log();
  const running = await launch(program, options, log).catch(asFault);
  if (running instanceof Fault) return log.addTo(lost(running));
  const conversation = new Conversation(running, options, log);
  let outcome: Awaited<ReturnType<typeof play>>;
  try {
    const seed = agent.bits() >>> 0;
    conversation.tell({
      type: "init",
      protocol: PROTOCOL_VERSION,
      seed,
      timeLimit: options["time-limit"],
      ...init,
    });
    outcome = await play(conversation);
    const fault = outcome.verdict === "ok" && (await conversation.finish(outcome.score));
    if (fault) outcome = { ...outcome, ...lost(fault) };
  } catch (error) {
    outcome = lost(asFault(error));
  } finally {
    conversation.stopWatching();
    await running.stop();
  }
  return log.addTo(
    outcome.verdict === "ok" ? outcome : { ...outcome, exchange: conversation.exchange },
  );
};
