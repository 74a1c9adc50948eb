import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { organise } from "../../dist/index.js";
import { readRoster } from "../../src/host/organiser/roster.ts";
import { readSettings, writeSettings } from "../../src/host/settings-file.ts";
import { Database } from "../../src/host/store/database.ts";
import { MIGRATIONS } from "../../src/host/store/migrations.ts";
import { safeFileName } from "../../src/host/store/staging.ts";
import { parseMoment } from "../../src/host/time.ts";
import { scratch } from "../support/index.ts";

test.each(["plants", "forage", "intentions", "CartPole-v1"])(
  "the comments of a new %s file are its defaults",
  async (contest) => {
    const file = join(scratch(), "contest.yaml");
    await writeSettings(file, contest);
    const { settings } = await readSettings(file);
    const uncommented = readFileSync(file, "utf8").replace(/^( *)# (?=[a-z-]+: )(?!open:)/gm, "$1");
    expect(uncommented).toMatch(/^submissions: \d/m);
    writeFileSync(file, uncommented);
    expect((await readSettings(file)).settings).toEqual(settings);
    expect(settings.submissions).toBe(contest === "plants" ? 4 : 0);
  },
);

test.each([
  ["dedline: 2030-01-01", ':2: unknown setting "dedline". Did you mean deadline?'],
  ["deadline: 01/02/2030", ':2: "01/02/2030" is not a time'],
  ["time-zone: Mars/Olympus", ":2: setting time-zone must be a zone"],
  ["accept: [container]", ":2: setting accept must be some of data"],
  ["options:\n  wrap: maybe", ":3: plants option wrap must be true or false"],
  ["version: 2", ":2: this Tiltyard reads version 1"],
])("%j is refused with its line", async (line, message) => {
  const file = join(scratch({ "contest.yaml": `contest: plants\n${line}\n` }), "contest.yaml");
  await expect(readSettings(file)).rejects.toThrow(message);
});

test("a deadline is read in its zone, and never guessed where the clocks change", () => {
  const inLondon = (text) => new Date(parseMoment(text, "Europe/London")).toISOString();
  expect(inLondon("2030-07-01 9:30")).toBe("2030-07-01T08:30:00.000Z");
  expect(inLondon("2030-01-01")).toBe("2030-01-01T23:59:59.999Z");
  expect(inLondon("2030-10-27T01:30+01:00")).toBe("2030-10-27T00:30:00.000Z");
  for (const text of ["2030-03-31 01:30", "2030-10-27 01:30"]) {
    expect(() => inLondon(text)).toThrow("clocks change");
  }
});

test("an edited deadline takes effect and is logged, and an unedited one leaves an extension be", async () => {
  const folder = scratch();
  async function openWith(deadline, action?) {
    writeFileSync(join(folder, "contest.yaml"), `contest: plants\ndeadline: ${deadline}\n`);
    const organiser = await organise(folder);
    if (action) organiser.act(action);
    const state = [organiser.overview().deadline.slice(0, 4), organiser.auditLog().at(-1).action];
    organiser.close();
    return state;
  }
  await openWith("2990-01-01", { action: "extend", until: "2995-01-01" });
  expect(await openWith("2990-01-01")).toEqual(["2995", "extend"]);
  expect(await openWith("2999-01-01")).toEqual(["2999", "settings"]);
});

test.each([
  'id,name,email\n007,"Ada, L",a@x.example\n',
  "Class list, autumn, 2030\n\nE-mail;Student ID;Full Name\n;;\na@x.example;007;Ada, L\n",
  "First name\tSurname\tID number\tEmail address\tGroup\nAda,\tL\t007\ta@x.example\tB",
])("the roster %j reads the same", (text) => {
  const people = readRoster({ path: "roster.csv", text });
  expect(people).toMatchObject([{ id: "007", name: "Ada, L", email: "a@x.example" }]);
});

test("a roster is added whole or not at all, and namesakes are told apart", async () => {
  const organiser = await organise(scratch({ "contest.yaml": "contest: plants" }));
  const add = (csv) => organiser.act({ action: "roster", csv }).tokens.map(({ name }) => name);
  expect(() => add("id,name\n1,Ada\n1,Bob")).toThrow('roster:3: "1" is listed twice');
  expect(() => add("id,name\n1,Ada, L")).toThrow("roster:2: this row has 3 cells");
  expect(add("id,name\n1,Ada\n2,ada")).toEqual(["Ada", "ada (2)"]);
  expect(add("id,name\n1,Ada\n3,Bob")).toEqual(["Bob"]);
  expect(add("id,name\n4,Student 4\n5,3")).toEqual(["Student 4", "3 (2)"]);
  expect(() => add("id,name\nbob,Robert")).toThrow("somebody's name or id");
  organiser.close();
});

test("migrations run once, in order and whole, and a newer database is refused", () => {
  const path = join(scratch(), "contest.db");
  const first = new Database(path);
  first.run("INSERT INTO audit (at, action, detail) VALUES (1, 'close', ?)", "kept");
  expect(() => first.run("DELETE FROM audit")).toThrow("append only");
  const later = [...MIGRATIONS, "ALTER TABLE audit ADD COLUMN who TEXT DEFAULT 'organiser'"];
  expect(() => new Database(path, [...later, "NOT SQL"])).toThrow("syntax error");
  expect(new Database(path).all("PRAGMA user_version")).toEqual([{ user_version: 1 }]);
  new Database(path, later).close();
  const rows = new Database(path, later).all("SELECT detail, who FROM audit");
  expect(rows).toEqual([{ detail: "kept", who: "organiser" }]);
  expect(() => new Database(path)).toThrow("a newer Tiltyard");
});

test("any uploaded name becomes one plain file name", () => {
  const pieces = fc.constantFrom(
    "..",
    "/",
    "\\",
    ".",
    "-",
    "\0",
    "é",
    '"',
    "nul",
    "paper.pdf",
    "a",
  );
  fc.assert(
    fc.property(fc.array(pieces), (parts) => {
      const name = safeFileName(parts.join(""));
      expect(name).toMatch(/^\w[\w.-]*$/);
      expect(basename(name)).not.toMatch(/^(nul|paper\.pdf)$/);
    }),
  );
});

test("one failure in a group undoes only itself, and a closed database refuses", async () => {
  const db = new Database(join(scratch(), "contest.db"));
  const write = (key) =>
    db.grouped(() => {
      db.run("INSERT INTO facts VALUES (?, '1')", key);
      if (key === "b") throw new Error("refused");
    });
  const settled = await Promise.allSettled(["a", "b", "c"].map(write));
  expect(settled.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(db.all("SELECT key FROM facts")).toEqual([{ key: "a" }, { key: "c" }]);
  db.close();
  await expect(write("d")).rejects.toThrow("closed");
});
