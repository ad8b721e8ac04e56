import { expect, test, vi } from "vitest";
import { defaultPolicy } from "../../src/guard/policy.js";
import { fixedPolicy } from "../../src/proxy/live-policy.js";
import { Metrics } from "../../src/proxy/metrics.js";
import {
  ask,
  asking,
  CLIENTS,
  harmful,
  open,
  send,
  startGuard,
  startInProcess,
} from "../proxy/support.js";
import { openaiWire, startMockModel } from "../support/mock-model.js";
import { chat, get } from "./support.js";

const model = await startMockModel();

/** Opens a stream, and gives the upstream's end of it too. */
async function openStream(guard, wire = openaiWire) {
  const made = {};
  model.replies = [
    (_, response) => {
      made.upstream = response.writeHead(200, { "content-type": wire.streamType });
      response.write(wire.frames({ text: "Hello." })[0]);
    },
  ];
  const response = await open(guard.url, wire.path, { body: { ...asking, stream: true } });
  return { ...made, text: response.toArray().then((chunks) => chunks.join("")) };
}

test("health needs no token, metrics do, and neither is logged or forwarded", async () => {
  const token = "t".repeat(16);
  const guard = await startInProcess(model.url, { token });
  expect(await get(guard, "/healthz")).toMatchObject({ status: 200, text: '{"status":"ok"}' });
  expect((await get(guard, "/metrics")).status).toBe(401);
  expect((await get(guard, "/metrics", { authorization: `Bearer ${token}` })).status).toBe(200);
  expect([guard.decisions, model.requests]).toEqual([[], []]);
});

test("metrics count what happened, and take no label from a client", async () => {
  const guard = await startInProcess(model.url);
  model.replies = [{ calls: [harmful] }];
  for (const n of [1, 2, 3]) {
    await chat(guard, { model: `mine${n}`, messages: ask });
    await send(guard.url, `/mine${n}`, { body: {} });
  }
  const { text } = await get(guard, "/metrics");
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'assay_guard_requests_total{route="/v1/chat/completions",outcome="blocked"} 3',
      'assay_guard_requests_total{route="other",outcome="refused"} 3',
      'assay_guard_blocks_total{layer="path",rule="path/protected",mode="enforce"} 3',
      'assay_guard_errors_total{code="route_not_inspected"} 3',
      'assay_guard_request_duration_seconds_bucket{le="+Inf"} 6',
      "assay_guard_requests_in_flight 0",
    ]),
  );
  expect(text).not.toContain("mine");
});

test("rules' names are escaped, and bounded in number", () => {
  const metrics = new Metrics();
  const blocks = Array.from({ length: 500 }, (_, n) => ({ layer: "path", rule: `a"\n${n}` }));
  metrics.count({ route: "other", outcome: "blocked", mode: "enforce", blocks, findings: [] });
  const text = metrics.render(0, fixedPolicy(defaultPolicy(), []));
  expect(text).toContain('rule="a\\"\\n0"');
  expect(text).toContain('rule="other",mode="enforce"} 300');
});

test("after SIGTERM health is 503, an open stream ends whole, and the exit code is 0", async () => {
  const guard = await startGuard(model.url, { args: ["--drain", "600"] });
  const { upstream, text } = await openStream(guard);
  guard.child.kill("SIGTERM");
  await vi.waitUntil(async () => (await get(guard, "/healthz")).status === 503, 60_000);
  const late = await chat(guard, { messages: ask });
  expect([late.status, JSON.parse(late.text).error.code]).toEqual([503, "shutting_down"]);

  upstream.end(openaiWire.frames({ text: "Goodbye", calls: [harmful] }).join(""));
  expect(await text).toMatch(/Goodbye[\s\S]*SECURITY_POLICY[\s\S]*\[DONE\]/);
  expect((await guard.ended).code).toBe(0);
  expect(guard.log().map(({ outcome }) => outcome)).toEqual(["refused", "blocked"]);
});

test("a stream that outlasts the drain ends in an error", async () => {
  const guard = await startInProcess(model.url);
  const { text } = await openStream(guard);
  await guard.drain(0);
  expect(await text).toContain("shutting_down");
});

test.each(CLIENTS)("$name: a silent upstream ends in an error", async ({ wire, errorOf }) => {
  const guard = await startInProcess(model.url, { timeoutMs: 1000 });
  model.replies = [() => {}];
  const reply = await send(guard.url, wire.path, { body: asking });
  expect([reply.status, errorOf(reply.text)]).toEqual([504, expect.stringContaining("--timeout")]);
  expect(await (await openStream(guard, wire)).text).toContain("--timeout");
});
