import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { choice } from "../../src/input/choice.js";
import { parseSource, readDocument } from "../../src/input/document.js";
import { checkPlaceholders } from "../../src/input/placeholders.js";
import { readTextFile } from "../../src/input/text-file.js";
import { validate } from "../../src/input/validate.js";
import { tempFolder } from "../support/assay.js";

const schema = z.strictObject({
  preset: choice(["balanced", "strict"]),
  paths: z
    .strictObject({ allow: z.array(z.string()), depth: z.int().min(1) })
    .partial()
    .optional(),
  env: z.record(z.string().regex(/^[A-Z]+$/, "Use capitals"), z.string()).optional(),
  steps: z.array(z.union([z.string(), z.strictObject({ call: z.string() })])).optional(),
});
const read = (content) => readDocument(join(tempFolder({ "p.yaml": content }), "p.yaml"), schema);
const TEXT = "preset: strict\npaths:\n  allow: [café]\n";

test.each([
  ["a byte-order mark", `\ufeff${TEXT}`],
  ["CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["another letter case", TEXT.replace("strict", "Strict")],
  ["JSON with tabs", '{\n\t"preset": "strict",\n\t"paths": {"allow": ["café"]}\n}'],
])("a file with %s reads the same", async (_, content) => {
  expect(await read(content)).toEqual({ preset: "strict", paths: { allow: ["café"] } });
});

test.each([
  ["preset: strcit", 'Unknown preset "strcit".', [1, 9], 'Use "balanced" or "strict".'],
  ["presett: strict", 'Unknown key "presett".', [1, 1], 'Did you mean "preset"?'],
  [`${TEXT}  alow: []`, 'Unknown key "alow".', [4, 3], 'Did you mean "allow"?'],
  [`${TEXT}  depth: lots`, '"paths.depth" must be a number, not the text "lots".', [4, 10]],
  [`${TEXT}  depth: 0`, '"paths.depth" is wrong.', [4, 10]],
  [`${TEXT}steps:\n  - cal: x`, 'Unknown key "cal".', [5, 5], 'Did you mean "call"?'],
  [`${TEXT}env: { a: b }`, 'The key "env.a" is wrong. Use capitals.', [4, 8]],
  ["paths: {}", '"preset" is missing.', [1, 1]],
  ["- strict", "The content must be a set of keys and values, not a list.", [1, 1]],
  [`${TEXT}preset: balanced`, "not valid YAML: Map keys must be unique.", [4, 1]],
  [`${TEXT}---\n${TEXT}`, "it holds several documents", [4, 1]],
])("%j is refused at its place", async (content, message, [line, column], hint = undefined) => {
  await expect(read(content)).rejects.toMatchObject({
    message: expect.stringContaining(message),
    at: { line, column },
    hint,
  });
});

test("a file that can't be read says why", async () => {
  const folder = tempFolder({
    latin: Buffer.from("caf\xe9", "latin1"),
    big: "x".repeat(2 ** 20 + 1),
  });
  await expect(readTextFile(join(folder, "none"))).rejects.toThrow(/none": it does not exist/);
  await expect(readTextFile(folder)).rejects.toThrow("it is a folder");
  await expect(readTextFile(join(folder, "latin"))).rejects.toThrow("not UTF-8");
  await expect(readTextFile(join(folder, "big"), 2 ** 20)).rejects.toThrow("limit of 1 MB");
});

const level = (n) => `k${n}: &k${n} [${Array(9).fill(`*k${n - 1}`)}]`;
const chain = (n) => `k${n + 1}: &k${n + 1} [*k${n}]`;
const lines = (length, line) => Array.from({ length }, (_, n) => line(n)).join("\n");

test.each([
  ["aliases that multiply", `k0: &k0 [x]\n${lines(8, (n) => level(n + 1))}`, "limit of 16 MB"],
  ["an alias inside itself", "steps: &a [*a]", "inside what it stands for"],
  ["an alias of nothing", "steps: *a", 'no anchor "a"'],
  ["endless nesting", "[".repeat(20_000), "more than 100 levels"],
  ["nesting by aliases", `k0: &k0 []\n${lines(101, chain)}`, "more than 100 levels"],
  ["many anchors", lines(10_001, (n) => `- &a${n}`), "10,000 anchors"],
  ["a million bad escapes", `"${"\\q".repeat(1e6)}"`, "Invalid escape"],
  ["a value of too many lines", `|\n${" a\n".repeat(2e6)}`, "2,000,000 tokens"],
])("a file with %s is refused at a line", (_, text, cause) => {
  const fault = { message: expect.stringContaining(cause), at: { line: expect.any(Number) } };
  return expect(read(text)).rejects.toMatchObject(fault);
});

test("an anchor may be used often, and a file may nest 100 deep", () => {
  expect(parseSource(`- &a x\n${"- *a\n".repeat(500)}`, "f").value).toEqual(Array(501).fill("x"));
  const deep = `${"[".repeat(100)}1${"]".repeat(100)}`;
  expect(JSON.stringify(parseSource(deep, "f").value)).toBe(deep);
});

test("very many faults, or a very deep value, get one message", () => {
  const check = (value, rule) => () => validate({ value, locate: () => ({ file: "f" }) }, rule);
  const many = { preset: "strict", paths: { allow: Array(300_000).fill(1) } };
  expect(check(many, schema)).toThrow('"paths.allow.0" must be text');
  const deep = JSON.parse("[".repeat(50_000) + "]".repeat(50_000));
  expect(check({ preset: deep }, schema)).toThrow('"preset" must be one value, not a list.');
  expect(check(deep, z.json())).toThrow("nests too deeply");
});

test("a name that every object has is no environment variable", () => {
  const source = parseSource('a: "{{env.constructor}}"', "f");
  expect(() => checkPlaceholders(source.value, [], source)).toThrow("is not set");
});
