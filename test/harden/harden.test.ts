import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import JSON5 from "json5";
import { expect, test } from "vitest";
import { maskedDiff } from "../../src/harden/diff.js";
import { planHardening } from "../../src/harden/harden.js";
import { saveChanges } from "../../src/harden/save.js";
import { assay, tempFolder } from "../support/assay.js";

const DENY = ["group:runtime", "group:web", "browser"];
const TOOLS = { deny: DENY, exec: { mode: "deny" }, elevated: { enabled: false } };

const read = (...path) => fs.readFileSync(join(...path), "utf8");
const plan = (main, others = {}) => {
  const text = typeof main === "string" ? main : JSON.stringify(main);
  return planHardening(join(tempFolder({ "c.json": text, ...others }), "c.json"));
};

test("it audits, writes through includes, and then has nothing left to do", async () => {
  const main = `\ufeff// Mine
{
\ttools: {
\t\tdeny: ['exec'], // no shell
\t\texec: {
\t\t\tsecurity: 'full', // for now
\t\t\task: 'off',
\t\t},
\t},
\tagents: { entries: { a: { $include: 'sub/agent.json5' }, b: { $include: 'sub/agent.json5' } } },
}
`.replaceAll("\n", "\r\n");
  const agent = '{\n  tools: { exec: { mode: "full" } }\n}\n';
  const cwd = tempFolder({
    "c.json": main,
    "sub/agent.json5": agent,
    "c.json.assay-backup-1": "1",
  });
  fs.chmodSync(join(cwd, "c.json"), 0o640);

  const audit = await assay(["harden", "c.json"], { cwd });
  expect(audit.code).toBe(1);
  expect(audit.stdout).toContain("c.json:4: tools: tools.deny does not deny process, code_exec");
  expect(audit.stdout).toContain("sub/agent.json5:2: exec: agents.entries.b.tools.exec.mode is");
  expect(audit.stdout).toContain('\n+  tools: { exec: { mode: "deny" } }\n');
  expect(read(cwd, "c.json")).toBe(main);

  expect((await assay(["harden", "c.json", "--write"], { cwd })).code).toBe(0);
  expect(read(cwd, "c.json").split("\r\n").slice(0, 12)).toEqual([
    "\ufeff// Mine",
    "{",
    "\ttools: {",
    "\t\tdeny: ['exec', 'group:runtime', 'group:web', 'browser'], // no shell",
    "\t\texec: {",
    "\t\t\t// for now",
    "\t\t\tmode: 'deny',",
    "\t\t},",
    "\t\televated: {",
    "\t\t\tenabled: false,",
    "\t\t},",
    "\t},",
  ]);
  expect(read(cwd, "sub/agent.json5")).toBe(agent.replace("full", "deny"));
  expect([1, 2].map((n) => read(cwd, `c.json.assay-backup-${n}`))).toEqual(["1", main]);
  for (const name of ["c.json", "c.json.assay-backup-2"]) {
    expect(fs.statSync(join(cwd, name)).mode & 0o777).toBe(0o640);
  }

  const again = await assay(["harden", "c.json", "--write"], { cwd });
  expect(again).toMatchObject({ code: 0, stdout: "c.json is hardened.\n" });
  expect(fs.readdirSync(cwd)).toHaveLength(4);
});

test.each([
  [{ deny: ["*"] }, []],
  [{ deny: [" Bash ", "process", "group:openclaw"] }, []],
  [{ deny: ["group:runtime", "group:ui", "*_search", "web_*"] }, []],
  [{ deny: ["group:*", "brows?r"] }, ["tools", "tools", "tools"]],
  [{ exec: { security: "deny", ask: "always" } }, []],
  [{ exec: { mode: "deny", ask: "always" } }, ["exec"]],
  [{ elevated: { enabled: "false" } }, ["elevation"]],
])("tools with %j has the findings %j", (tools, rules) => {
  expect(plan({ tools: { ...TOOLS, ...tools } }).findings.map(({ rule }) => rule)).toEqual(rules);
});

test("legacy keys are mended, and agents that only inherit are left alone", () => {
  const quiet = { id: "b", tools: { allow: ["exec"], elevated: { enabled: true } } };
  const { changes, warnings } = plan({
    tool: {},
    agents: { list: [{ id: "a", tools: { exec: { security: "full" } } }, quiet] },
    gateway: {
      auth: { mode: "none" },
      controlUi: { allowInsecureAuth: false, dangerouslyDisableDeviceAuth: true },
    },
  });
  expect(JSON.parse(changes[0].after)).toEqual({
    tool: {},
    agents: { list: [{ id: "a", tools: { exec: { mode: "deny" } } }, quiet] },
    gateway: { auth: { mode: "token" }, controlUi: {} },
    tools: TOOLS,
  });
  expect(warnings).toEqual([expect.stringContaining("tool is not in")]);
});

test("included lists are joined, the last value wins, and hidden keys go too", () => {
  const { changes } = plan('{ $include: ["a", "b"], tools: { deny: ["browser"] } }', {
    a: JSON.stringify({ tools: { ...TOOLS, deny: DENY.slice(0, 2), exec: { ask: "off" } } }),
    b: '{ tools: { exec: { ask: "off", mode: "deny", mode: "full" } } }',
  });
  expect(changes.map(({ after }) => JSON5.parse(after).tools.exec)).toEqual([{}, TOOLS.exec]);
});

test("the diff shows no secret, whatever its name, even from a comment", () => {
  const [a, b, c, d] = [1, 2, 3, 4].map(() => randomBytes(5).toString("hex"));
  const { changes } = plan(`{ env: { mode: "${a}", PIN: 73914 }, // token: "${b}"
    mcp: { args: ["--key", 'x\\\n${c}'] } /* password: ${d} */ }`);
  const diff = changes.flatMap(maskedDiff).join("\n");
  expect(diff).toContain('env: { mode: "[masked]"');
  expect(diff).not.toMatch(new RegExp([a, b, c, d, "PIN: 7"].join("|")));
});

test.each([
  ["", "is empty"],
  ["[]", "must be an object"],
  ['{ "name": "x" }', "not an OpenClaw configuration"],
  ['{ tools: { deny: "exec" } }', "tools.deny must be a list"],
  ['{ $include: "c.json" }', "circle"],
  ['{ $include: "gone" }', "does not exist"],
  ['{ $include: ".." }', "outside"],
  ["{ // note\u2028tools: {}\n}", "line separator"],
  ["{ /* open", "not valid JSON5"],
  ["{ a: 'open", "not valid JSON5"],
])("%j is refused", (text, cause) => {
  expect(() => plan(text)).toThrow(cause);
});

test("a syntax error gives its place, and nothing of the line", async () => {
  const cwd = tempFolder({ "c.json": "{\n  token: swordfish,\n}" });
  const { code, stderr } = await assay(["harden", "c.json", "--write"], { cwd });
  expect(code).toBe(2);
  expect(stderr).toContain("c.json:2:10");
  expect(stderr).not.toContain("swordfish");
});

test("a link stays a link, and a file that changed meanwhile is left alone", async () => {
  const cwd = tempFolder({ real: "{}" });
  const link = join(cwd, "link");
  fs.symlinkSync("real", link);
  const { changes } = planHardening(link);
  fs.writeFileSync(link, "{ }");
  await expect(saveChanges(changes, () => {})).rejects.toThrow("changed while");
  expect(fs.readdirSync(cwd)).toEqual(["link", "real"]);

  await saveChanges(planHardening(link).changes, () => {});
  expect(fs.lstatSync(link).isSymbolicLink()).toBe(true);
  expect(JSON.parse(read(cwd, "real"))).toEqual({ tools: TOOLS });
});
