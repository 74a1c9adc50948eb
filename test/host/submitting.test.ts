import { createHash, randomBytes } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { host } from "../../dist/index.js";
import { caller, formOf, GENES, hosted, PLANTS, until } from "./support.ts";

const gene = (i) => ({ text: GENES[i], kind: "designed" });
const zip = (files) => new File([zipSync(files)], "entry.zip");
const allFiles = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((one) => one.isFile())
    .map((one) => join(one.parentPath, one.name));

test("an upload is one entry or it is rejected, which uses up and replaces nothing", async () => {
  const contest = await hosted(PLANTS);
  const ada = await contest.join("Ada");
  const good = await ada.enter({
    entry: new File([GENES[0]], "../../builtin:best.gdp"),
    kind: "Evolved",
  });
  expect(good).toMatchObject({ state: "accepted", file: "builtin_best.gdp", kind: "evolved" });
  expect(good.sha256).toBe(createHash("sha256").update(GENES[0]).digest("hex"));
  const bad = [
    [{ text: `a ${GENES[0]}\nb ${GENES[1]}`, kind: "evolved" }, "entry.gdp: this holds 2 entries"],
    [{ text: "builtin:best", kind: "evolved" }, "entry.gdp:1:"],
    [{ text: GENES[1] }, "evolved or designed"],
    [{ entry: new File(["x"], "entry.py") }, "This contest takes an entry file."],
    [{ entry: zip({ "../../escaped.gdp": strToU8(GENES[1]) }) }, "leads out of the zip"],
    [{ entry: zip({ "bomb.gdp": new Uint8Array(65 * 2 ** 20) }) }, "64 MiB"],
  ];
  for (const [fields, cause] of bad) {
    const receipt = await ada.enter(fields);
    expect(receipt).toMatchObject({ state: "rejected", charged: false });
    expect(receipt.messages).toContain(cause);
    expect(receipt.messages).not.toContain(contest.folder);
  }
  expect((await ada.call("/api/me")).json).toMatchObject({
    counting: good.receipt,
    submissionsLeft: 3,
  });
  expect(allFiles(contest.folder).filter((path) => path.includes("escaped"))).toEqual([]);
  const wordy = new File([`${"this is my entry\n".repeat(5000)}Ada ${GENES[2]} evolved`], "a.gdp");
  expect((await ada.enter({ entry: wordy })).messages.split("\n")).toHaveLength(10);
});

test("the quota holds against a burst, and the same submission twice is one", async () => {
  const ada = await (await hosted(PLANTS)).join("Ada");
  const [first, again] = [await ada.send(gene(0)), await ada.send(gene(0))];
  expect(again.json.receipt).toBe(first.json.receipt);
  const burst = await Promise.all([1, 2, 3, 4, 5].map((i) => ada.send(gene(i))));
  expect(burst.map(({ status }) => status).sort()).toEqual([201, 201, 201, 403, 403]);
});

test("a deadline applies when the last byte arrives, and an extension to one entrant", async () => {
  const contest = await hosted(PLANTS);
  const [ada, bob] = [await contest.join("Ada"), await contest.join("Bob")];
  const form = new Response(formOf({ entry: new File([GENES[0]], "a.gdp"), kind: "evolved" }));
  const headers = {
    Authorization: `Bearer ${ada.token}`,
    "Content-Type": form.headers.get("content-type"),
  };
  const bytes = Buffer.from(await form.arrayBuffer());
  const slow = request(`${contest.url}/api/submissions`, { method: "POST", headers });
  const answer = new Promise((resolve) =>
    slow.on("response", (response) => resolve(response.resume().statusCode)),
  );
  const dropped = request(`${contest.url}/api/submissions`, { method: "POST", headers });
  const isStaged = () => readdirSync(join(contest.folder, "data")).includes("incoming");
  dropped.on("error", () => {}).write(bytes.subarray(0, -10));
  await until(isStaged);
  dropped.destroy();
  await until(() => readdirSync(join(contest.folder, "data/incoming")).length === 0);
  slow.write(bytes.subarray(0, -10));
  await until(() => allFiles(contest.folder).some((path) => path.endsWith("a.gdp")));
  contest.act({ action: "close" });
  slow.end(bytes.subarray(-10));
  expect(await answer).toBe(403);
  expect(allFiles(contest.folder).filter((path) => path.endsWith("a.gdp"))).toEqual([]);

  contest.act({ action: "extend", entrant: "bob", until: "2999-01-01" });
  expect((await ada.send(gene(0))).json.error).toContain("the deadline passed at");
  expect((await bob.send(gene(0))).status).toBe(201);
  expect(() => contest.act({ action: "finals" })).toThrow("still open until 2999-01-01 23:59:59");
});

test("uploads and requests have limits of size and rate", async () => {
  const limits = "entry-limit: 1\nuploads-per-hour: 4\nrequests-per-minute: 9\nentrant-limit: 2\n";
  const contest = await hosted(PLANTS + limits);
  const [ada, bob] = [await contest.join("Ada"), await contest.join("Bob")];
  const statusOf = async (answer) => (await answer).status;
  const large = await ada.send({ entry: new File([randomBytes(2 ** 20 + 1)], "large.gdp") });
  expect(large).toMatchObject({ status: 413, json: { error: expect.stringContaining("1 MiB") } });
  expect((await ada.send({ entry: new File(["x"], "image.tar") })).json.error).toContain(
    "no containers",
  );
  expect(await statusOf(ada.call("/api/submissions", { not: "a form" }))).toBe(400);
  expect(await statusOf(ada.send({ other: new File(["x"], "x.gdp") }))).toBe(400);
  expect(await statusOf(ada.send(gene(0)))).toBe(429);
  expect(allFiles(join(contest.folder, "data/incoming"))).toEqual([]);
  const reads = await Promise.all(Array.from({ length: 6 }, () => statusOf(ada.call("/me"))));
  expect(reads.sort()).toEqual([200, 200, 200, 200, 429, 429]);
  expect(await statusOf(bob.send(gene(0)))).toBe(201);
  expect(await statusOf(contest.guest("/api/entrants", { name: "x".repeat(20_000) }))).toBe(413);
  expect((await contest.guest("/api/entrants", { name: "Cy" })).json.error).toContain("full");
});

test("a fault of the host costs no submission", async () => {
  const contest = await hosted(`${PLANTS}submissions: 1\n`);
  const ada = await contest.join("Ada");
  // A file where a folder must go stands in for a failing disk.
  const obstacles = ["incoming", "practice"].map((name) => join(contest.folder, "data", name));
  for (const path of obstacles) writeFileSync(path, "");
  const failed = await ada.send(gene(0));
  expect(failed.status).toBe(500);
  expect(failed.text).not.toContain(contest.folder);
  rmSync(obstacles[0]);
  const delayed = await ada.enter(gene(0));
  expect(delayed).toMatchObject({ delayed: true, charged: false });
  expect(contest.overview().delayed).toMatchObject([{ receipt: delayed.receipt, entrant: "Ada" }]);
  rmSync(obstacles[1]);
  await until(() => contest.overview().waiting === 0);
  const { json } = await ada.call("/api/me");
  expect(json).toMatchObject({
    submissionsLeft: 1,
    counting: delayed.receipt,
    submissions: [{ delayed: false }],
  });
});

test("an entrant reads nothing of another's, of the finals or of the organiser's", async () => {
  const contest = await hosted(PLANTS);
  const [ada, bob] = [await contest.join("Ada"), await contest.join("Bob")];
  const secret = await ada.enter(gene(5));
  const own = await bob.enter(gene(1));
  await contest.finals();
  const { seed } = JSON.parse(readFileSync(join(contest.folder, "data/finals/1/run.json"), "utf8"));
  const routes = ({ receipt }) => [
    `/submissions/${receipt}`,
    ...["", "/logs", "/entry", "/replay"].map((end) => `/api/submissions/${receipt}${end}`),
  ];
  const organisers = [
    ...["", "/audit", "/finals", "/entrants/1"].map((end) => `/organiser${end}`),
    ...["", "/audit", "/gradebook.csv"].map((end) => `/api/organiser${end}`),
  ];
  const results = [
    "/results/",
    "/results/results.csv",
    "/results/results.json",
    "/api/results",
    "/me/finals",
  ];
  const published = [`/results/entries/${secret.receipt}/entry.gdp`, "/docs/..%2fpackage.json"];
  const expectAll = async (call, paths, status) => {
    const answers = await Promise.all(paths.map((path) => call(path)));
    expect(answers.map((answer, i) => [paths[i], answer.status])).toEqual(
      paths.map((path) => [path, status]),
    );
    return answers.map(({ text }) => text).join();
  };
  await expectAll(bob.call, [...routes(secret), ...results, ...published], 404);
  await expectAll(bob.call, [...organisers, "/%6frganiser"], 403);
  await expectAll(contest.guest, [...routes(secret), ...organisers, "/practice"], 401);
  await expectAll(
    (path) => contest.guest(path, undefined, { Authorization: `Bearer ${contest.organiserToken}` }),
    [...routes(secret), ...organisers],
    200,
  );
  for (const path of ["/api/organiser", "/organiser"]) {
    expect((await bob.call(path, { action: "publish" })).status).toBe(403);
  }
  const open = ["/", "/rules", "/me", "/practice", "/api/contest", "/api/me", "/api/practice"];
  const seen = await expectAll(bob.call, [...routes(own), ...open], 200);
  expect(seen).toContain(GENES[1]);
  for (const hidden of [GENES[5], seed, contest.folder, secret.receipt])
    expect(seen).not.toContain(hidden);

  contest.act({ action: "publish" });
  expect(await expectAll(bob.call, results, 200)).not.toContain(GENES[5]);
  await expectAll(bob.call, [...routes(secret), ...published], 404);
  const stored = allFiles(contest.folder)
    .map((path) => readFileSync(path, "latin1"))
    .join();
  expect(stored).toContain(createHash("sha256").update(ada.token).digest("hex"));
  for (const token of [ada.token, contest.organiserToken]) expect(stored).not.toContain(token);
});

test("another site can neither post to the portal nor borrow its address", async () => {
  const contest = await hosted(`${PLANTS}url: https://contest.example\n`);
  const from = async (Origin, name) =>
    (await contest.guest("/api/entrants", { name }, { Origin })).status;
  expect(await from("https://other.example", "Ada")).toBe(403);
  expect(await from("https://contest.example", "Ada")).toBe(201);
  expect(await from("https://contest.example", " ＡDA\u200b")).toBe(409);
  const under = (host) =>
    new Promise((resolve) =>
      request(contest.url, { headers: { host } }, (answer) =>
        resolve(answer.resume().statusCode),
      ).end(),
    );
  expect([await under("other.example"), await under("contest.example")]).toEqual([403, 200]);
});

test("a closed host can be started again in the same process, with the same tokens", async () => {
  const first = await hosted(PLANTS);
  await first.close();
  const second = await host({ folder: first.folder, port: 0, workers: 1 });
  const { status } = await caller(second.url, first.organiserToken)("/organiser");
  await second.close();
  expect([status, second.organiserToken]).toEqual([200, undefined]);
});
