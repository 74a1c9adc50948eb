import { figure, report, run, seconds, tiltyard } from "../tools.mjs";

export default async function startUp() {
  // Extra certificates would double bare Node's time, and flatter the ratio.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const bare = await seconds(() => run(process.execPath, ["-e", "0"]), 31);
  const commands = ["--help", "list", "judge plants builtin:example --trials 1"];
  for (const command of commands) {
    const time = await seconds(() => tiltyard(...command.split(" ")), 31);
    report(command, `${figure(1000 * time)} ms`, `${figure(time / bare)}x bare Node`);
  }
}
