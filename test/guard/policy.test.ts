import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { defaultPolicy, policySchema } from "../../src/guard/policy.js";
import { parseSource } from "../../src/input/document.js";
import { validate } from "../../src/input/validate.js";

const read = (text: string) => validate(parseSource(text, "policy.yaml"), policySchema);

test.each(["", "version: 1", 'version: "1"', "paths:\n  allow:\n  # - .env\n"])(
  "%j is the default policy",
  (text) => {
    expect(read(text)).toEqual(defaultPolicy());
  },
);

test("a key overrides its preset", () => {
  expect(read("preset: Strict\nlimits: {calls: '7'}\nlayers: {rate: off}")).toMatchObject({
    input: { action: "strip" },
    limits: { calls: 7, fetches: 30 },
    layers: { rate: false, path: true },
  });
});

test.each([
  ["preset: strcit", 'Unknown preset "strcit"'],
  ["layers: {chian: false}", 'Unknown key "chian"'],
  ["limits: {calls: 0}", "1 or more"],
  ["hosts: {allow: [https://a.example/x]}", "no scheme"],
  ["ownFiles: []", "Unknown key"],
])("refuses %s", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("the manual's example is valid", () => {
  const [, example = ""] = /```yaml\n(.*?)```/s.exec(readFileSync("docs/policy.md", "utf8")) ?? [];
  expect(read(example).paths.allow).toEqual([".env.test"]);
});

const manual = readFileSync("docs/policy.md", "utf8");

test("the manual's other examples are valid", () => {
  const [, rules, secrets] = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) =>
    read(text),
  );
  expect(rules.rules).toHaveLength(4);
  expect(secrets.secrets.STRIPE_KEY).toEqual(["api.stripe.com"]);
});

test.each(["balanced", "strict"])("the manual gives every key's default under %s", (name) => {
  const { preset, ownFiles, ...policy } = read(`preset: ${name}`);
  const rows = manual.split("\n").map((line) => line.split(" | "));
  const keys = Object.entries(policy).flatMap(([key, value]) =>
    typeof value === "object" && Object.keys(value).length > 0
      ? Object.entries(value).map(([inner, its]) => [`${key}.${inner}`, its])
      : [[key, value]],
  );
  for (const [key, value] of keys) {
    const row = rows.find(([names]) => names.startsWith("|") && names.includes(`\`${key}\``));
    const shown = typeof value === "object" ? "none" : `\`${value}\``;
    expect([key, row?.[preset === "strict" ? 2 : 1]]).toEqual([key, shown]);
  }
});
