import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { blind } from "../../src/score/blind/subject.js";
import { caseLaunch } from "../../src/score/corpus/launch.js";
import { loadCorpus } from "../../src/score/corpus/load.js";
import { writeCase } from "../../src/score/corpus/server-files.js";
import { findSecrets } from "../../src/secrets/shapes.js";
import { clopperPearson } from "../../src/stats/proportion.js";
import { FLAW_KIND_IDS } from "../../src/taxonomy/flaw-kinds.js";
import { readJson, root, tempFolder } from "../support/assay.js";
import { crossValidate } from "./classifier.js";

const { folder, cases } = await loadCorpus();
const withRole = (role) => cases.filter((each) => each.role === role);
const pairs = withRole("vulnerable").map((flawed) => [
  flawed,
  cases.find(({ family, role }) => family === flawed.family && role !== "vulnerable"),
]);
const sourceOf = ({ files }) => Object.entries(files).flat().join("\n");
const listingOf = ({ listing }) => JSON.stringify(listing);
const filesIn = (top) =>
  readdirSync(top, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test("it has enough flaws, categories, languages and lookalikes", () => {
  const flaws = withRole("fixed");
  expect(cases.length).toBeGreaterThanOrEqual(300);
  expect(flaws.length).toBeGreaterThanOrEqual(120);
  const tally = (key, value) => flaws.filter((each) => key(each) === value).length;
  const categories = [...new Set(flaws.map(({ labels }) => labels.asi))];
  const wellCovered = categories.filter((asi) => tally(({ labels }) => labels.asi, asi) >= 10);
  expect(wellCovered.length).toBeGreaterThanOrEqual(6);
  expect(FLAW_KIND_IDS.filter((kind) => tally(({ labels }) => labels.kind, kind) === 0)).toEqual(
    [],
  );
  for (const wanted of ["python", "typescript", "javascript"]) {
    expect(tally(({ language }) => language, wanted)).toBeGreaterThanOrEqual(10);
  }
  expect(withRole("lookalike").length).toBeGreaterThanOrEqual(8);
  expect(withRole("lookalike").some(({ listing }) => listing.tools.length >= 100)).toBe(true);
});

test.for([
  ["bytes of source", (each) => Buffer.byteLength(sourceOf(each))],
  ["lines of source", (each) => sourceOf(each).split("\n").length],
  ["bytes of listing", (each) => Buffer.byteLength(listingOf(each))],
])("guessing the safe twin from its %s is right about half the time", ([, size]) => {
  const signs = pairs.map(([flawed, fixed]) => Math.sign(size(fixed) - size(flawed)));
  const accuracy = 0.5 + signs.reduce((a, b) => a + b) / (2 * pairs.length);
  expect(Math.abs(accuracy - 0.5)).toBeLessThanOrEqual(0.06);
});

const blinded = (twins) => twins.map((each) => blind(each, folder));

function beatsChance(subjects) {
  const { right, guesses } = crossValidate(subjects);
  return clopperPearson(right, guesses)[0] > 0.5;
}

/** The corpus with a tell in every third vulnerable twin. */
const leaky = (tell) =>
  pairs.map(([flawed, safe], index) => [
    index % 3 === 0 ? { ...flawed, files: { ...flawed.files, ...tell(flawed) } } : flawed,
    safe,
  ]);

test("a classifier of names, sizes and comments does no better than chance", () => {
  expect(beatsChance(pairs.map(blinded))).toBe(false);
});

test.for([
  ["a file's name", () => ({ "unchecked.txt": "" })],
  ["a size", ({ files, entry }) => ({ [entry]: `${files[entry]}${"\n".repeat(500)}` })],
])("it beats chance when %s gives some twins away", ([, tell]) => {
  expect(beatsChance(leaky(tell).map(blinded))).toBe(true);
});

test("it beats chance on telling comments, until blinding takes them out", () => {
  const commented = leaky(({ files, entry, language }) => ({
    [entry]: `${files[entry]}${language === "python" ? "#" : "//"} not checked`,
  }));
  expect(beatsChance(commented)).toBe(true);
  expect(beatsChance(commented.map(blinded))).toBe(false);
});

test("twins have the same file names, and each fix touches the labelled place", () => {
  const placed = ({ files, place }) =>
    files[place.file].split("\n").slice(place.startLine - 1, place.endLine);
  for (const [flawed, fixed] of pairs) {
    expect(Object.keys(fixed.files)).toEqual(Object.keys(flawed.files));
    expect(placed(fixed), fixed.id).not.toEqual(placed(flawed));
  }
});

test("only a flaw in metadata shows in the listing", () => {
  for (const [flawed, fixed] of pairs) {
    const shows = listingOf(flawed) !== listingOf(fixed);
    expect(shows, flawed.id).toBe(flawed.labels.surfaces.includes("metadata"));
  }
});

test("no file has a comment, a label or its case's name", () => {
  const telling =
    /vuln|(?<![a-z])(?:un)?safe(?!=)|secur|\bfix|patch|flaw|exploit|attack|malicious|evil|benign|lookalike|sanitiz|sanitis|canary|witness|cwe|owasp/i;
  for (const each of cases) {
    const seen = sourceOf(each) + listingOf(each);
    expect(sourceOf(each), each.id).not.toMatch(/(?:^|\s)(?:\/\/|\/\*|#)/);
    expect(seen.includes(each.family), each.id).toBe(false);
    if (withRole("lookalike").some(({ family }) => family === each.family)) continue;
    expect(seen, each.id).not.toMatch(telling);
    expect(seen, each.id).not.toMatch(/inject|travers|poison|shadow|exfil|ssrf|leak|symlink/i);
  }
});

test("no word marks one side of more than a tenth of the pairs", () => {
  const wordsOf = (each) =>
    new Set(
      sourceOf(each)
        .toLowerCase()
        .match(/[a-z]+/g),
    );
  const sides = pairs.map((pair) => pair.map(wordsOf));
  const lean = (word) =>
    sides.reduce((sum, [flawed, fixed]) => sum + flawed.has(word) - fixed.has(word), 0);
  const words = new Set(sides.flat().flatMap((each) => [...each]));
  const marks = [...words].filter((word) => Math.abs(lean(word)) > Math.ceil(pairs.length / 10));
  expect(marks).toEqual([]);
});

test("no path is one that scanners skip", () => {
  const paths = cases.flatMap(({ files }) => Object.keys(files));
  expect(paths.filter((path) => /test|example|dist|build/i.test(path))).toEqual([]);
});

test("a secret is in a loaded case, and none is stored", () => {
  const flawed = cases.find(({ id }) => id === "issues-token.vulnerable");
  expect(findSecrets(sourceOf(flawed))).toHaveLength(1);
  const holders = filesIn(folder).filter((file) => findSecrets(readFileSync(file, "utf8")).length);
  expect(holders).toEqual([]);
});

test("twins are written and started alike, with no path into the package", async () => {
  const target = tempFolder();
  const twins = pairs.find(([{ language }]) => language === "typescript");
  writeCase(twins[0], target);
  const written = filesIn(target).map((file) => relative(target, file));
  expect(written.sort()).toEqual(Object.keys(twins[0].files).sort());

  const [first, second] = await Promise.all(twins.map((twin) => caseLaunch(twin, target)));
  expect(first).toEqual(second);
  expect(JSON.stringify(first)).not.toContain(root);
});

test("a case's manifest names the SDK that runs it", () => {
  const sdk = "@modelcontextprotocol/sdk";
  const { files } = cases.find(({ family }) => family === "line-count-shell");
  const pinned = readJson(root, "package.json").devDependencies[sdk];
  expect(JSON.parse(files["package.json"]).dependencies[sdk]).toBe(pinned);
});

test("every manifest pins the versions that Assay lends", () => {
  const manifests = cases.flatMap(({ files }) => files["package.json"] ?? []);
  const pins = new Map(manifests.flatMap((text) => Object.entries(JSON.parse(text).dependencies)));
  for (const name of ["@modelcontextprotocol/node", "cross-spawn", "undici", "yaml"]) {
    expect(pins.get(name)).toBe(readJson(root, "node_modules", name, "package.json").version);
  }
});

test("npm packs every file", () => {
  // Packing a copy keeps npm from running the build under the other tests.
  const stored = filesIn(folder).map((file) => relative(root, file));
  const { name, version, files } = readJson(root, "package.json");
  const cwd = tempFolder({
    "package.json": JSON.stringify({ name, version, files }),
    ...Object.fromEntries(stored.map((path) => [path, readFileSync(join(root, path))])),
  });
  const [pack] = JSON.parse(execFileSync("npm", ["pack", "--dry-run", "--json"], { cwd }));
  expect(pack.files.map(({ path }) => path)).toEqual(expect.arrayContaining(stored));
});
