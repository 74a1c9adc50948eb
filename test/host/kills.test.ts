import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { host, judge, organise, register } from "../../dist/index.js";
import { scratch, startTiltyard } from "../support/index.ts";
import { caller, formOf, GENES, until } from "./support.ts";

async function serve(folder, env = process.env) {
  const server = startTiltyard(["host", folder, "--port=0", "--workers=1"], { env });
  onTestFinished(() => server.child.kill("SIGKILL"));
  await until(() => server.output.stdout || server.child.exitCode !== null);
  expect(server.output.stdout, server.output.stderr).toContain("http://127.0.0.1:");
  const kill = () => server.child.kill("SIGKILL") && server.done;
  return { url: server.output.stdout.trim(), output: server.output, kill };
}

test("kills amid 60 uploads and amid the finals lose nothing, and judging resumes", async () => {
  const folder = scratch({
    "contest.yaml": "contest: plants\npractice-trials: 1\nfinal-trials: 12\n",
  });
  const organiser = await organise(folder);
  onTestFinished(organiser.close);
  const names = Array.from({ length: 60 }, (_, i) => `entrant ${i}`);
  const { tokens } = organiser.act({ action: "roster", csv: `name\n${names.join("\n")}` });
  const geneOf = (i) => GENES[i % GENES.length];
  const receipts = new Map();
  let server = await serve(folder);
  await expect(host({ folder, port: 0 })).rejects.toThrow("another host is serving");
  for (const killAfter of [1, 25, Infinity]) {
    const sending = tokens.map(async ({ token, name }, i) => {
      if (receipts.has(name)) return;
      const form = formOf({ text: geneOf(i), kind: "evolved" });
      const { json } = await caller(server.url, token)("/api/submissions", form);
      receipts.set(name, json.receipt);
      if (receipts.size >= killAfter) await server.kill();
    });
    await Promise.allSettled(sending);
    if (killAfter < Infinity) {
      await server.kill();
      server = await serve(folder);
    }
  }
  organiser.act({ action: "close" });
  organiser.act({ action: "finals" });
  await until(() => existsSync(join(folder, "data/finals/1/outcomes.jsonl")));
  await server.kill();
  expect(organiser.overview().finals).toBe("judging");
  server = await serve(folder);
  await until(() => organiser.overview().finals === "judged");

  const { entrants } = organiser.overview();
  expect(new Map(entrants.map(({ name, counting }) => [name, counting.receipt]))).toEqual(receipts);
  expect(entrants.map(({ submissions }) => submissions)).toEqual(names.map(() => 1));
  organiser.act({ action: "publish" });
  const { seed, divisions } = (await caller(server.url)("/api/results")).json;
  const entries = names.map((name, i) => ({ name, entry: geneOf(i) }));
  const local = await judge({ contest: "plants", entries, seed, trials: 12, workers: 1 });
  expect(divisions[0].standings.map(({ entrant, score }) => [entrant, score])).toEqual(
    local.results.map(({ entry, score }) => [entry, score]),
  );
});

test("without a sandbox the host says so, runs nothing and charges nothing", async () => {
  const folder = scratch({ "contest.yaml": "contest: intentions\nsubmissions: 1\n" });
  const { url, output } = await serve(folder, { ...process.env, PATH: scratch() });
  expect(output.stderr).toContain("Programs cannot be sandboxed here");
  expect(output.stderr).not.toContain("--no-sandbox");
  const call = caller(url, (await register({ url, name: "Ada" })).token);
  const mark = join(folder, "ran");
  const entry = new File(
    [`(await import("node:fs")).writeFileSync(${JSON.stringify(mark)}, "")`],
    "entry.mjs",
  );
  await call("/api/submissions", formOf({ entry, consent: "yes" }));
  await until(async () => (await call("/api/me")).json.submissions[0].delayed);
  expect((await call("/api/me")).json.submissionsLeft).toBe(1);
  expect(existsSync(mark)).toBe(false);
});
