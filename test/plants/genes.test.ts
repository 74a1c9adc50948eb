import fc from "fast-check";
import { expect, test } from "vitest";
import { readGenes } from "../../src/contests/plants/gene-files.ts";
import { InputError } from "../../src/core/errors.ts";

const A = "DSUDSUSUSLRSLDSDUSRS";
const B = "RRRRSRSRSRSRSRSRSRSR";
const read = (path, text, notify = () => {}) => readGenes({ path, text }, notify);

test.each([
  ["f.gdp", `ann ${A} evolved\nbo ${B}\n`],
  ["f.gdp", `ann\n${A}\nevolved\nbo\n${B}`],
  ["f.gdp", `ann ${A} evolved bo ${B}`],
  ["f.txt", `\n\n  ann\t${A.toLowerCase()}   EVOLVED \n\n# a comment\nbo\u00a0${B}`],
  ["f.txt", `Class of spring\n\nname gene kind\nann ${A} evolved\nbo ${B}`],
  ["f.txt", `Class of spring\nann ${A} evolved\nbo ${B}`],
  ["f.txt", `ann,${A},evolved\nbo, ${B}`],
  ["f.csv", `ann,${A},evolved\nbo,${B},\n,,\n`],
  ["f.CSV", `"ann";"${A}";"Evolved"\n"bo";"${B}"`],
  ["f.csv", `Class of spring, final,,\nann,${A},evolved\nbo,${B}`],
  [
    "f.csv",
    `Results, all of them\n\nKind\tGene\tE-mail\tName\nevolved\t${A}\t-\tann\n\t${B}\t-\tbo`,
  ],
  ["f.csv", `Spring class,,\nann,${A},evolved\nbo,${B}`],
  ["f.csv", `name,gene\nann,${A},evolved\nbo,${B}`],
  ["f.csv", `sep=;\nname;gene;kind\nann;${A};evolved\nbo;${B};`],
])("%s %j reads as the clean file does", (path, text) => {
  expect(read(path, text)).toEqual([
    { name: "ann", data: { letters: A, kind: "evolved" } },
    { name: "bo", data: { letters: B } },
  ]);
});

test.each([
  ["f.gdp", `Ann Lee ${A}`, "Ann Lee"],
  ["f.gdp", `ursulus ${A}`, "ursulus"],
  ["f.gdp", `ursulus\n${A}`, "ursulus"],
  ["f.gdp", `gene ${A}`, "gene"],
  ["f.csv", `"Lee, Ann",${A}`, "Lee, Ann"],
  ["f.csv", `${B},${A}`, B],
  ["f.gdp", A, undefined],
])("%s %j names its gene %s", (path, text, name) => {
  expect(read(path, text)).toEqual([{ name, data: { letters: A } }]);
});

test.each([
  ["f.gdp", `ann ${A}\nbo ${B}R`, /^f.gdp:2: .* has 21 letters/],
  ["f.gdp", `ann UDLR\nbo ${B}`, /^f.gdp:1: .* has 4 letters/],
  ["f.gdp", `ann ${A.replace("L", "X")}\nbo ${B}`, /^f.gdp:1: .* has "X" as letter 10/],
  ["f.gdp", `ann ${A} evolvd\nbo ${B}`, /^f.gdp:1: the kind "evolvd"/],
  ["f.gdp", `ann ${A}\ncy\nbo ${B}`, /^f.gdp:2: "cy" has no gene/],
  ["f.gdp", `cy\nbo ${B}`, /^f.gdp:1: "cy" has no gene/],
  ["f.gdp", `ann ${"X".repeat(20)}\nbo ${B}`, /^f.gdp:1: .* has "X" as letter 1/],
  ["f.gdp", `ann ${A}\n${B}`, /^f.gdp:2: this gene has no name/],
  ["f.gdp", `Jos\uFFFD ${A}`, /^f.gdp:1: .*UTF-8/],
  ["f.gdp", "\n", /^f.gdp: there is no gene/],
  ["f.csv", `name,gene\n"a\nb",${A}\nbo,`, /^f.csv:4: .* has 0 letters/],
  ["f.csv", `ann,${A}\n"bo,${B}`, /^f.csv:2: Quoted field/],
  ["f.gdp", `ann ${A}\n`.repeat(5), /^f.gdp:5: "ann" may submit only 4 times/],
])("%s %j is refused", (path, text, message) => {
  expect(() => read(path, text)).toThrow(message);
});

test("an entrant's last submission counts, and the user is told", () => {
  const notes = [];
  expect(read("f.gdp", `ann ${A}\nann ${B}`, (note) => notes.push(note))).toEqual([
    { name: "ann", data: { letters: B } },
  ]);
  expect(notes).toEqual([expect.stringMatching(/^f.gdp:2: .*replaces/)]);
});

test("any text gives well-formed genes or an input error", () => {
  const piece = fc.constantFrom(
    A,
    B,
    "UDL",
    "ann",
    "gene",
    "evolved",
    " ",
    "\n",
    ",",
    ";",
    '"',
    "# ",
  );
  fc.assert(
    fc.property(
      fc.constantFrom("f.csv", "f.gdp"),
      fc.string({ unit: piece, maxLength: 14 }),
      (path, text) => {
        let genes = [];
        try {
          genes = read(path, text);
        } catch (error) {
          return error instanceof InputError;
        }
        return genes.length > 0 && genes.every(({ data }) => /^[UDLRS]{20}$/.test(data.letters));
      },
    ),
    { numRuns: 3000 },
  );
});
