import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { judge } from "../../dist/index.js";
import { testWith } from "../support/index.ts";
import { GENES, hosted, PLANTS } from "./support.ts";

testWith("chromium")("a contest lives its whole life in a browser", async () => {
  const contest = await hosted(`${PLANTS}time-zone: Asia/Tokyo\ndeadline: 2999-03-01 17:00\n`, {
    "mine.gdp": `somebody-else ${GENES[1]}`,
  });
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
  onTestFinished(() => browser.close());
  const complaints = [];
  async function visitor() {
    const page = await browser.newPage();
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("dialog", (dialog) => complaints.push(dialog.message()));
    await page.goto(contest.url);
    return page;
  }
  const press = (page, name) => page.getByRole("button", { name }).click();
  const follow = (page, name) => page.getByRole("link", { name }).first().click();

  const name = "Ada <script>alert(1)</script>";
  const ada = await visitor();
  expect(await ada.innerText("main")).toContain("2999-03-01 17:00:00 UTC+09:00 (Asia/Tokyo)");
  const promised = await ada.innerText("#seed-hash");
  await ada.getByLabel("Name").fill(name);
  await press(ada, "Register");
  expect(await ada.innerText("#token")).toMatch(/^ty_[0-9a-f]{40}$/);

  await follow(ada, "My entry");
  await ada.getByLabel("Or type it").fill(GENES[0]);
  await ada.getByLabel("designed").check();
  await press(ada, "Submit");
  await ada.getByText("on average").waitFor();
  await follow(ada, "Watch the replays");
  await ada.locator("canvas").first().waitFor();

  await ada.goto(`${contest.url}/me`);
  await ada.locator("input[name=entry]").setInputFiles(join(contest.folder, "mine.gdp"));
  await ada.getByLabel("evolved").check();
  await press(ada, "Submit");
  await ada.locator("#receipt").waitFor();
  for (const [i, text] of GENES.slice(2).entries()) {
    await (await contest.join(`rival ${i}`)).enter({ text, kind: "evolved" });
  }
  await ada.goto(`${contest.url}/me`);
  expect(await ada.innerText("main")).toMatch(/2 submissions left.*mine.gdp\s+counts.*replaced/s);
  await ada.getByLabel("Publish my entry").check();
  await press(ada, "Save");

  const organiser = await visitor();
  await organiser.getByLabel("Token").fill(contest.organiserToken);
  await press(organiser, "Sign in");
  await organiser.getByLabel("End every deadline").check();
  await press(organiser, "Close entry now");
  await press(organiser, "Judge the finals");
  await organiser.getByText("Judged, and not published").waitFor();

  await ada.reload();
  expect(await ada.innerText("main")).toContain("The deadline passed");
  expect((await ada.goto(`${contest.url}/results/`)).status()).toBe(404);
  await organiser.getByLabel("Reveal the seed").check();
  await press(organiser, "Publish the results");
  await organiser.getByText("Published", { exact: true }).waitFor();

  await ada.reload();
  const seed = await ada.innerText("#seed");
  expect(createHash("sha256").update(seed).digest("hex")).toBe(promised);
  const names = [name, "rival 0", "rival 1", "rival 2", "rival 3"];
  const entries = names.map((one, i) => ({ name: one, entry: GENES[i + 1] }));
  const local = await judge({ contest: "plants", entries, seed, trials: 2, workers: 1 });
  const rows = ada.locator("table").first().locator("tbody tr");
  expect(await rows.locator("td:nth-child(2)").allInnerTexts()).toEqual(
    local.results.map(({ entry }) => entry),
  );
  expect((await rows.locator("td:nth-child(3)").allInnerTexts()).map(Number)).toEqual(
    local.results.map(({ score }) => score),
  );
  expect(await ada.locator("h2").allInnerTexts()).toContain("Division: evolved");
  expect(await rows.getByRole("link", { name: "entry" }).count()).toBe(1);
  expect(complaints).toEqual([]);
});
