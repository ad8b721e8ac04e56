import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openAuditLog } from "../../src/proxy/audit/log.js";
import { summariseAudit } from "../../src/proxy/audit/summarise.js";
import { ask, harmful, send, startInProcess } from "../proxy/support.js";
import { assay, tempFolder } from "../support/assay.js";
import { startMockModel } from "../support/mock-model.js";
import { chat } from "./support.js";

const cwd = tempFolder({ "notes.txt": "Buy milk.\n" });
const model = await startMockModel({ text: "Hi." }, { calls: [harmful] }, { text: "Hi." });
const guard = await startInProcess(model.url, { audit: join(cwd, "audit.jsonl") });
for (let n = 0; n < 5; n++) await chat(guard, { model: "<b>\u001b[2J", messages: ask });
await send(guard.url, "/v1/threads", { body: {} });
const [{ id }] = guard.decisions[1].blocks;
const whole = readFileSync(join(cwd, "audit.jsonl"), "utf8");
const lines = whole.trimEnd().split("\n");
const [a, b, c, d, e, f] = lines;

const copy = join(cwd, "copy.jsonl");
function check(text, query) {
  writeFileSync(copy, text);
  return summariseAudit(copy, query);
}
const audit = (...args) => assay(["audit", ...args], { cwd });

test("it sums a log up, as text and as JSON", async () => {
  const text = await audit("audit.jsonl");
  expect(text.code).toBe(0);
  expect(text.stdout).toMatch(/^Of 6 requests, the guard blocked a tool call in 1 /);
  expect(text.stdout).toContain("The hash chain holds.");
  expect(JSON.parse((await audit("audit.jsonl", "--format", "json")).stdout)).toMatchObject({
    outcomes: { passed: 4, blocked: 1, refused: 1 },
    errors: { route_not_inspected: 1 },
    rules: [{ rule: "path/protected", requests: 1, examples: [{ line: 2, id }] }],
    chain: { intact: true, last_hash: JSON.parse(f).hash },
  });
});

test("it looks a block up, and outside text stays text", async () => {
  const { stdout } = await audit("audit.jsonl", "--block", id.toUpperCase());
  expect(stdout).toMatch(/Log line +2\n[\s\S]*write_file[\s\S]*Allow with +paths\.allow/);
  expect(stdout).not.toContain("\u001b");
  const page = await audit("audit.jsonl", "--block", id, "--format", "html");
  expect(page.stdout).toContain("&#60;b&#62;");
});

test("a broken chain is exit 1", async () => {
  await check([a, c].join("\n"));
  const { code, stdout } = await audit(copy);
  expect([code, stdout]).toEqual([1, expect.stringContaining("before line 2 was removed")]);
});

test.each([
  [["notes.txt"], /not an audit log/],
  [["missing.jsonl"], /does not exist/],
  [["audit.jsonl", "--block", "0"], /no block "0"/],
  [["audit.jsonl", "--output", "./audit.jsonl"], /same file/],
])("%j is exit 2", async (args, message) => {
  expect(await audit(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test.each([
  ["changed", 2, [a, b.replace("blocked", "passed"), c]],
  ["changed", 2, [a, b.slice(0, 80), c]],
  ["changed", 2, [a, "A note.", b]],
  ["changed", 3, [a, b, c.replace('"route"', "route")]],
  ["removed", 1, [b, c]],
  ["removed", 3, [a, b, e, f]],
  ["reordered", 2, [a, c, b, d]],
  ["reordered", 1, [f, a, b, c, d, e]],
  ["repeated", 3, [a, b, b, c]],
])("%s at line %i", async (kind, line, given) => {
  expect((await check(given.join("\n"))).chain.broken).toEqual({ kind, line });
});

test("a log cut off at a line's end shows only against a kept hash", async () => {
  const short = [a, b].join("\n");
  expect((await check(short)).chain.intact).toBe(true);
  expect((await check(short, { expect: JSON.parse(c).hash })).chain.broken.kind).toBe("shortened");
  expect((await check(whole, { expect: JSON.parse(c).hash })).chain.intact).toBe(true);
});

test("Windows line ends, a byte-order mark and blank lines break nothing", async () => {
  const summary = await check(`\ufeff${lines.join("\r\n\r\n")}`);
  expect(summary).toMatchObject({ requests: 6, chain: { intact: true } });
});

test("a crash at any byte leaves a log that holds, before and after the guard goes on", async () => {
  const { format, prev, hash, ...entry } = JSON.parse(a);
  await fc.assert(
    fc.asyncProperty(fc.nat(whole.length), async (length) => {
      const before = await check(whole.slice(0, length));
      expect(before.chain.intact).toBe(true);
      const log = openAuditLog(copy);
      log.append(entry);
      log.close();
      const after = await summariseAudit(copy);
      expect(after).toMatchObject({ requests: before.requests + 1, chain: { intact: true } });
    }),
  );
});

test("any changed character before the last line is put on its line", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(4), fc.nat(), async (index, seed) => {
      const at = seed % lines[index].length;
      const changed = `${lines[index].slice(0, at)}~${lines[index].slice(at + 1)}`;
      const { chain } = await check(lines.with(index, changed).join("\n"));
      expect(chain.broken).toEqual({ kind: "changed", line: index + 1 });
    }),
  );
});

test("an error's code may be the name of an object's own part", async () => {
  const { format, prev, hash, ...entry } = JSON.parse(f);
  writeFileSync(copy, "");
  const log = openAuditLog(copy);
  const codes = ["constructor", "__proto__"];
  for (const code of codes) log.append({ ...entry, error: { code, message: "" } });
  log.close();
  const { errors } = await summariseAudit(copy);
  expect(Object.entries(errors)).toEqual(codes.map((code) => [code, 1]));
});

test("the guard goes on from an entry that a long torn line and blank lines follow", async () => {
  const { format, prev, hash, ...entry } = JSON.parse(a);
  writeFileSync(copy, `${a}\n${b.slice(0, 40)}${"x".repeat(70_000)}${"\n".repeat(70_000)}`);
  const log = openAuditLog(copy);
  log.append(entry);
  log.close();
  expect(await summariseAudit(copy)).toMatchObject({ requests: 2, chain: { intact: true } });
});
