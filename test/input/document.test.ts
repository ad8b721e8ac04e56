import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { choice } from "../../src/input/choice.js";
import { parseSource, readDocument } from "../../src/input/document.js";
import { InputError } from "../../src/input/input-error.js";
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

test("aliases that multiply, and endless nesting, are refused", async () => {
  const level = (n) => `k${n}: &k${n} [${Array(9).fill(`*k${n - 1}`)}]`;
  const bomb = ["k0: &k0 [x]", ...[1, 2, 3, 4, 5, 6, 7, 8].map(level)].join("\n");
  await expect(read(bomb)).rejects.toThrow("not valid YAML");
  await expect(read("[".repeat(20_000))).rejects.toThrow("not valid YAML");
});

test("any text is either read, or refused with its file named", () => {
  const pieces = [
    ..."\n\n:-[]{},&*!|#'\"? ",
    "preset",
    "paths",
    "strict",
    "allow",
    ": ",
    "  ",
    "1",
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20 }), (text) => {
      try {
        expect(validate(parseSource(text, "f"), schema)).toHaveProperty("preset");
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.at.file).toBe("f");
      }
    }),
    { numRuns: 2000 },
  );
});
