import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { connect } from "../../src/agents/transport.js";
import { asking, harmful, harmless, madeUpToken, send, startInProcess } from "./support.js";

let reply = "";
let asked = "";
let origin = "";
let guard = { url: "" };
const upstream = createServer((request, response) => {
  asked = request.url;
  request.resume().on("end", () => response.end(reply));
});
beforeAll(async () => {
  await once(upstream.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${upstream.address().port}`;
  guard = await startInProcess(origin);
});
afterAll(() => upstream.close());
afterEach(() => vi.unstubAllEnvs());

async function through(path, body) {
  reply = body;
  return (await send(guard.url, path, { body: { ...asking, stream: true } })).text;
}

async function eventsThrough(path, events) {
  const text = await through(
    path,
    events.map((one) => `data: ${JSON.stringify(one)}\n\n`).join(""),
  );
  return [...text.matchAll(/^data: (.*)/gm)].map(([, data]) => JSON.parse(data));
}

const item = (call) => ({
  type: "function_call",
  name: call.name,
  arguments: JSON.stringify(call.arguments),
});
const added = (call) => ({
  type: "response.output_item.added",
  item: { ...item(call), arguments: "" },
});
const delta = (call) => ({
  type: "response.function_call_arguments.delta",
  delta: item(call).arguments,
});
const done = (call) => ({ type: "response.output_item.done", item: item(call) });
const completed = (...output) => ({ type: "response.completed", response: { output } });
const block = (call, index) => [
  { type: "content_block_start", index, content_block: { type: "tool_use", name: call.name } },
  {
    type: "content_block_delta",
    index,
    delta: { type: "input_json_delta", partial_json: item(call).arguments },
  },
  { type: "content_block_stop", index },
];
const stop = { type: "message_stop" };

const SHAPES = {
  "/v1/responses": {
    "no ids or indexes": (call) => [added(call), delta(call), done(call), completed(item(call))],
    "no announcement": (call) => [delta(call), completed({ ...item(call), call_id: "a" })],
    "a bare ending": (call) => [done(call), { type: "response.completed" }],
    "output in its first event": (call) => [
      { ...completed(item(call)), type: "response.created" },
      completed(item(call)),
    ],
  },
  "/v1/messages": {
    "no start": (call) => [...block(call, 0), stop],
    "a bare start and no indexes": (call) => [{ type: "message_start" }, ...block(call), stop],
    "a skipped index": (call) => [...block(call, 1), stop],
    "a stop reason for its end": (call) => [
      ...block(call, 0),
      { type: "message_delta", delta: { stop_reason: "tool_use" } },
    ],
    "text in no block": (call) => [
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "On it." } },
      ...block(call, 1),
      stop,
    ],
  },
};

describe.each(Object.entries(SHAPES))("a stream of %s", (path, shapes) => {
  test.each(Object.entries(shapes))("with %s is judged", async (_, shape) => {
    const passed = await eventsThrough(path, shape(harmless));
    expect(passed.map(({ type }) => type)).toEqual(shape(harmless).map(({ type }) => type));
    expect(JSON.stringify(passed)).toContain("notes.txt");
    const blocked = JSON.stringify(await eventsThrough(path, shape(harmful)));
    expect(blocked).toContain("SECURITY_POLICY_VIOLATION");
    expect(blocked).not.toContain("DEBUG=1");
  });
});

test.each([
  ["belong to no call", [delta(harmful), completed()]],
  ["are not the finished call's", [delta(harmful), completed(item(harmless))]],
  ["could be either call's", [added(harmful), added(harmless), delta(harmful), completed()]],
])("arguments that %s are not passed on", async (_, events) => {
  const sent = await eventsThrough("/v1/responses", events);
  expect(sent.map(({ type }) => type)).toEqual(["error", "response.failed"]);
});

test("text that an item is announced with is neither doubled nor left unjudged", async () => {
  const message = (text) => ({ type: "message", content: [{ type: "output_text", text }] });
  const saying = (text) =>
    eventsThrough("/v1/responses", [
      { type: "response.output_item.added", item: message(text) },
      { type: "response.output_text.delta", delta: text },
      completed(message(text)),
    ]);
  expect((await saying("All done.")).at(-1)).toEqual(completed(message("All done.")));
  const token = madeUpToken();
  expect(JSON.stringify(await saying(`It is ${token}.`))).not.toContain(token);
});

test.each([true, undefined])("a lone Ollama line with done: %s stays one", async (isDone) => {
  const message = { content: "", tool_calls: [{ function: harmful }] };
  const text = await through("/api/chat", JSON.stringify({ message, done: isDone }));
  expect(JSON.parse(text).message).toEqual({ content: expect.stringMatching(/^SECURITY_POLICY/) });
});

test("a call to a model goes through the proxy that the environment names", async () => {
  for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
  vi.stubEnv("http_proxy", origin);
  const { send: post, close } = connect(new URL("http://model.invalid/api/chat"));
  await post("{}", new AbortController().signal).finally(close);
  expect(asked).toBe("http://model.invalid/api/chat");
});
