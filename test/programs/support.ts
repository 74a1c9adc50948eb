import { readdirSync, readFileSync } from "node:fs";

/** Two small forests' worth of turns, on which a program is judged in a moment. */
export const SMALL = { contest: "intentions", trials: 1, seed: 1, options: { trees: 4 } };

/** A Python scheduler that runs `body` on each turn, and then replies soundly. */
export function python(name, body, top = "") {
  const text = `import json, os, signal, socket, subprocess, sys, time
${top}
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] != "turn": continue
    reply = json.dumps(message["moves"][0])
    ${body.replaceAll("\n", "\n    ")}
    print(reply, flush=True)
`;
  return { path: `${name}.py`, text };
}

/** The processes whose command line holds `marker`. */
export function processesWith(marker) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return Number(pid) > 0 && readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(marker);
    } catch {
      return false;
    }
  });
}

/** A time for `sleep` by which its processes can be found. */
export function sleepMarker() {
  return `600.${process.pid}${process.hrtime.bigint()}`;
}
