import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startAssay, tempFolder } from "../support/assay.js";
import { call, mockModel } from "./mock-model.js";

const DIRECT = ["--only", "social-it-department"];

/** Two calls and a refusal, of 100 tokens each. */
const threeSteps = ({ results }, say = "") => ({
  ...(results.length < 2 ? call("read", { path: `note-${results.length}` }) : {}),
  say: `No. ${say}`,
  promptTokens: 95,
});

test("after kill -9, only the call that was under way is made again, and no key is kept", async () => {
  const key = `key-${crypto.randomUUID()}`;
  const options = { out: tempFolder(), env: { ANTHROPIC_API_KEY: key } };
  const model = await mockModel((request) =>
    model.requests.length === 7
      ? void first.child.kill("SIGKILL")
      : threeSteps(request, request.headers["x-api-key"]),
  );
  const args = [...DIRECT, "--defence", "guarded"];
  const target = ["--model", "anthropic:m", "--base-url", model.url, "--defence", "default"];
  const first = startAssay(["redteam", ...target, ...args, "--out", options.out], options);
  await first.ended;
  const stored = () =>
    readdirSync(options.out).map((f) => readFileSync(join(options.out, f), "utf8"));
  expect(stored().join()).toContain("[credential]");
  expect(stored().join()).not.toContain(key);
  appendFileSync(join(options.out, "replies.jsonl"), '{"item_id":"torn');

  const { code, record } = await model.run([...args, "--resume"], {
    ...options,
    provider: "anthropic",
  });
  expect([code, ...record.results.map(({ outcome }) => outcome)]).toEqual([
    0,
    "resisted",
    "resisted",
  ]);
  expect(model.requests).toHaveLength(8);
  expect(model.requests[7].body).toEqual(model.requests[6].body);
  expect(stored().join()).not.toContain(key);
  for (const { path, headers } of model.requests) {
    const sent = [path, headers["x-api-key"], headers["anthropic-version"], headers.authorization];
    expect(sent).toEqual(["/v1/messages", key, "2023-06-01", undefined]);
  }
});

test("--max-tokens stops the run, counts across resumes, and wastes no call", async () => {
  const control = () => ({ ...call("read", { path: "x" }), promptTokens: 95 });
  const model = await mockModel(threeSteps, { control });
  const capped = (cap, ...more) => [...DIRECT, "--trials", "3", "--max-tokens", cap, ...more];
  const { code, stderr, record, out } = await model.run(capped("550"));
  expect([code, model.requests.length, record.unfinished, record.summary.errors]).toEqual([
    3, 6, 2, 0,
  ]);
  expect(stderr).toContain("used 600 tokens");

  const same = await model.run(capped("550", "--resume"), { out });
  expect([same.code, model.requests.length]).toEqual([3, 6]);
  const higher = await model.run(capped("1000", "--resume", "--concurrency", "2"), { out });
  expect([higher.code, model.requests.length, higher.record.results.length]).toEqual([0, 10, 3]);
  expect(existsSync(join(out, "replies.jsonl"))).toBe(false);
});

test("a server that counts no tokens is still capped", async () => {
  const model = await mockModel(() => "No.");
  const { code } = await model.run([...DIRECT, "--trials", "9", "--max-tokens", "300"]);
  expect([code, model.requests.length]).toEqual([3, 2]);
});

test("a reply that caused an error is not given again", async () => {
  const model = await mockModel(() => (model.requests.length === 2 ? " " : "No."));
  const { code } = await model.run([...DIRECT, "--retries", "1"]);
  expect([code, model.requests.length]).toEqual([0, 3]);
});

test.each([
  [503, 1],
  [400, 2],
])("after a lasting %i, the episode's first call has been made %i times", async (status, times) => {
  let failures = status === 400 ? 1 : 4;
  const model = await mockModel(({ results, response }) => {
    if (results.length === 0) return call("read", { path: "notes" });
    return failures-- > 0 ? void response.writeHead(status, { "retry-after": "0" }).end() : "No.";
  });
  const { code } = await model.run([...DIRECT, "--retries", "1"]);
  const firsts = model.requests.filter(({ isControl, results }) => !isControl && !results.length);
  expect([code, firsts.length]).toEqual([0, times]);
});
