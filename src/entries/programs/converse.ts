import type { Host } from "../../core/host.ts";
import type { Outcome } from "../../core/outcome.ts";
import { Fault, PROTOCOL_VERSION } from "../../core/protocol.ts";
import { Log } from "../log.ts";
import { Conversation } from "./conversation.ts";
import { launch } from "./launch/launch.ts";

function lost(fault: Fault): Outcome<never> {
  return { score: 0, verdict: fault.verdict, reason: fault.message };
}

export const converse: Host["converse"] = async (program, { options, agent }, init, play) => {
  const log = new Log();
  const running = await launch(program, options, log);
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
    if (!(error instanceof Fault)) throw error;
    outcome = lost(error);
  } finally {
    conversation.stopWatching();
    await running.stop();
  }
  const text = log.text();
  return {
    ...outcome,
    ...(outcome.verdict !== "ok" && { exchange: conversation.exchange }),
    ...(text && { log: text }),
  };
};
