import fc from "fast-check";
import { expect, test } from "vitest";
import { readOutput } from "../../src/score/formats/output.js";

function read(result, rule = {}, run = {}) {
  const tool = { driver: { rules: [{ id: "R", ...rule }] } };
  const runs = [{ tool, results: [{ ruleId: "R", message: { text: "m" }, ...result }], ...run }];
  return readOutput(JSON.stringify({ version: "2.1.0", runs })).findings;
}

const taxon = { id: "78", toolComponent: { name: "CWE" } };

test.for([
  ["a rule's tag", {}, { properties: { tags: ["security", "external/cwe/cwe-078"] } }],
  ["a rule's tag with a title", {}, { properties: { tags: ["CWE-78: OS Command Injection"] } }],
  [
    "a rule found by index",
    { ruleId: undefined, ruleIndex: 0 },
    { properties: { cwe: ["CWE-78"] } },
  ],
  ["a rule's relationship", {}, { relationships: [{ target: taxon }] }],
  ["a result's taxa", { taxa: [taxon] }],
  ["a result's property", { properties: { cwe: 78 } }],
  ["the rule's id", { ruleId: "CWE-78" }],
  [
    "a taxonomy by index",
    { taxa: [{ index: 0, toolComponent: { index: 0 } }] },
    {},
    { taxonomies: [{ name: "CWE", taxa: [{ id: "78" }] }] },
  ],
])("SARIF's CWE in %s", ([, ...parts]) => {
  expect(read(...parts)).toMatchObject([{ cwes: [78] }]);
});

test("SARIF's path by artifact, base and percent-encoding", () => {
  const locations = [{ physicalLocation: { artifactLocation: { index: 0 } } }];
  const run = {
    artifacts: [{ location: { uri: "a%20b.ts", uriBaseId: "SRC" } }],
    originalUriBaseIds: { SRC: { uri: "src/", uriBaseId: "ROOT" }, ROOT: { uri: "/w/" } },
  };
  expect(read({ locations }, {}, run)).toMatchObject([{ file: "/w/src/a b.ts" }]);
});

test("SARIF's passed and suppressed results are no findings, and absent results a failure", () => {
  expect(read({ kind: "pass" })).toEqual([]);
  expect(read({ suppressions: [{ kind: "inSource" }] })).toEqual([]);
  expect(read({ suppressions: [{ kind: "external", status: "rejected" }] })).toHaveLength(1);
  expect(() => read({}, {}, { results: null })).toThrow("failed run");
});

test("what results borrow from their run is cut, so that its cost does not multiply", () => {
  const long = "a".repeat(100_000);
  const locations = [{ physicalLocation: { artifactLocation: { uri: "b", uriBaseId: "A" } } }];
  const tags = Array.from({ length: 500 }, (_, n) => `CWE-${n}`);
  const [{ message, file, cwes }] = read(
    { message: undefined, locations },
    { shortDescription: { text: long }, properties: { tags } },
    { originalUriBaseIds: { A: { uri: long, uriBaseId: "A" } } },
  );
  expect([message.length, file.length, cwes.length]).toEqual([4096, 4096, 100]);
});

test("a finding is read among any logs, with any line ending and a byte-order mark", () => {
  const log = fc.oneof(fc.string(), fc.json());
  fc.assert(
    fc.property(fc.array(log), fc.constantFrom("\n", "\r\n"), fc.string(), (logs, end, message) => {
      const line = JSON.stringify({ tool: "t", message });
      const { findings } = readOutput(`\ufeff${[line, ...logs, line].join(end)}`);
      expect(findings).toMatchObject([{ message }, { message }]);
    }),
  );
});
