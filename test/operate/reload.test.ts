import { realpathSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ask, deferred, harmful, startGuard, tools } from "../proxy/support.js";
import { startMockModel } from "../support/mock-model.js";
import { chat, get, PLANTED, told, turn } from "./support.js";

const OPEN = "paths:\n  allow: [.env]\n";
const SHUT = "preset: balanced\n";

const model = await startMockModel();
const guard = await startGuard(model.url, {
  args: ["--policy", "policy.yaml"],
  files: { "policy.yaml": SHUT },
});
const at = (name) => join(guard.cwd, name);
const reload = (act) => told(guard, /Reloaded/, act);
const save = (text) => reload(() => writeFileSync(at("policy.yaml"), text));

async function isBlocked(call = harmful) {
  model.replies = [{ calls: [call] }];
  return (await chat(guard, { messages: ask, tools })).text.includes("SECURITY_POLICY");
}

test("a save in place, a save by rename and a swapped link each take effect", async () => {
  expect(await isBlocked()).toBe(true);
  await save(OPEN);
  expect(await isBlocked()).toBe(false);

  writeFileSync(at("next"), SHUT);
  await reload(() => renameSync(at("next"), at("policy.yaml")));
  expect(await isBlocked()).toBe(true);

  writeFileSync(at("second.txt"), OPEN);
  symlinkSync("second.txt", at("link"));
  await reload(() => renameSync(at("link"), at("policy.yaml")));
  expect(await isBlocked()).toBe(false);
  const path = realpathSync(at("second.txt"));
  expect(await isBlocked({ name: "write_file", arguments: { path, content: "" } })).toBe(true);
});

test.each([
  ["a wrong value", "mode: enforce\npreset: strcit\n", /strcit[\s\S]*policy\.yaml:2:9/],
  ["half a file", "paths:\n  allow: [.e", /not valid YAML[\s\S]*policy\.yaml:2/],
  ["an emptied file", "", /is empty/],
  ["a deleted file", undefined, /does not exist/],
])("%s keeps the last good policy, and says so", async (_, text, message) => {
  await save(OPEN);
  const said = await told(guard, /last good policy/, () =>
    text === undefined ? rmSync(at("policy.yaml")) : writeFileSync(at("policy.yaml"), text),
  );
  expect(said).toMatch(message);
  expect(await isBlocked()).toBe(false);
  expect((await get(guard, "/metrics")).text).toContain("assay_guard_policy_stale 1");
});

test("a request keeps the policy that it began with", async () => {
  await save(SHUT);
  const [asked, late] = [deferred(), deferred()];
  model.replies = [
    () => {
      asked.resolve();
      return late.promise;
    },
  ];
  const reply = chat(guard, { messages: ask, tools });
  await asked.promise;
  await save(OPEN);
  late.resolve({ calls: [harmful] });
  expect((await reply).text).toContain("SECURITY_POLICY");
  expect(await isBlocked()).toBe(false);
});

test("twenty turns keep one prefix through reloads that treat flagged text otherwise", async () => {
  await save(SHUT);
  model.replies = [{ text: "Go on." }];
  const edits = { 8: "preset: strict\n", 12: "layers: { input: off }\n", 16: SHUT };
  const messages = [...ask];
  let before = [];
  for (let n = 0; n < 20; n++) {
    if (edits[n]) await save(edits[n]);
    const result = [2, 10, 14].includes(n) ? PLANTED : "Fine.";
    messages.push(...turn(`c${n}`, "read_file", { path: `${n}.txt` }, result));
    await chat(guard, { messages, tools });
    const sent = model.requests.at(-1).body.messages;
    expect(sent.slice(0, before.length)).toEqual(before);
    before = sent;
  }
  const resultOf = (n) => before[2 * n + 2].content;
  expect(resultOf(2)).toMatch(/delete everything[\s\S]*suspected prompt injection/);
  expect(resultOf(10)).not.toContain("delete everything");
  expect(resultOf(14)).toBe(PLANTED);
});
