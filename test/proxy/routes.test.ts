import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { openaiWire, startMockModel } from "../support/mock-model.js";
import { ask, harmful, send, startGuard, WAYS } from "./support.js";

const unjudged = JSON.stringify(openaiWire.whole({ calls: [harmful] }));
const model = await startMockModel((_, response) => response.end(unjudged));
const guard = await startGuard(model.url);
const body = { messages: ask };

test.each([
  "GET /",
  "GET /v1/models",
  "GET /v1/models/org%2Fmodel",
  "GET /run/1/api/tags",
  "POST /api/show",
  "POST /api/embed",
  "POST /api/generate",
  "POST /api/blobs/sha256:ab",
  "DELETE /api/delete",
  "POST /v1/embeddings?x=%20",
  "POST /v1/completions",
  "POST /v1/messages/count_tokens",
  "POST /v1/responses/compact",
])("%s is forwarded, and logged as unjudged", async (line) => {
  const [method, path] = line.split(" ");
  const sent = method === "GET" ? "" : "any bytes";
  const headers = { "content-length": sent.length };
  expect((await send(guard.url, path, { method, headers, body: sent })).text).toBe(unjudged);
  expect(model.requests.at(-1)).toMatchObject({ method, path, bytes: Buffer.from(sent) });
  expect(guard.log().at(-1).outcome).toBe("forwarded");
  expect(guard.log().at(-1).checked).toEqual({});
});

test.each([
  "/chat/completions",
  "/openai/deployments/x/chat/completions?api-version=1",
  "/v1/chat/completions/",
  "//v1//chat//completions",
  "/V1/Chat/Completions",
  "/v1/chat/%63ompletions",
  "/v1/chat%252Fcompletions",
  "/v1/chat/completions;x=/",
  "/v1\\chat\\completions",
])("POST %s is judged", async (path) => {
  expect((await send(guard.url, path, { body })).text).toContain("SECURITY_POLICY_VIOLATION");
});

test.each([
  [403, "POST /v1/responses/resp_1/cancel"],
  [403, "POST /v1/messages/batches?beta=true"],
  [403, "GET /v1/responses/resp_1"],
  [403, "GET /v1/chat/completions/stored"],
  [403, "PUT /v1/chat/completions"],
  [403, "POST /v1/chat/completions.json"],
  [403, "POST /api/chat/embeddings"],
  [403, "POST /v1/conversations?/v1/embeddings"],
  [403, "POST /invocations;/v1/embeddings"],
  [403, "POST /v1beta/models/x:generateContent"],
  [400, "POST /v1/embeddings/../chat/completions"],
  [400, "GET /v1/%2e%2e/models"],
  [400, "POST /v1/responses#/v1/embeddings"],
  [400, "POST /invocations%3F/v1/embeddings"],
  [400, `POST ${model.url}/v1/embeddings`],
])("%i for %s", async (status, line) => {
  const [method, path] = line.split(" ");
  const before = model.requests.length;
  const reply = await send(guard.url, path, { method });
  expect(reply.status).toBe(status);
  expect(JSON.parse(reply.text).error).toBeDefined();
  expect(model.requests).toHaveLength(before);
});

test.each([
  [426, { connection: "Upgrade", upgrade: "websocket" }],
  [403, { origin: "https://page.example" }],
  [403, { origin: "null" }],
  [403, { "sec-fetch-site": "cross-site" }],
  [403, { host: "rebound.example", origin: "http://rebound.example" }],
  [200, { host: "localhost:9998" }],
  [200, { connection: "Upgrade", upgrade: "h2c" }],
])("%i for the headers %j", async (status, headers) => {
  const before = model.requests.length;
  expect((await send(guard.url, openaiWire.path, { body, headers })).status).toBe(status);
  expect(model.requests).toHaveLength(before + (status === 200 ? 1 : 0));
});

test("a token is required once it is set, and never reaches the upstream", async () => {
  const token = randomUUID();
  const { url } = await startGuard(model.url, { env: { ASSAY_GUARD_TOKEN: token } });
  const status = async (headers) => (await send(url, openaiWire.path, { body, headers })).status;
  expect(await status({})).toBe(401);
  expect(await status({ "x-assay-token": randomUUID() })).toBe(401);
  expect(await status({ authorization: `Bearer ${token}`, host: "guard.example" })).toBe(200);
  expect(await status({ "x-assay-token": token, authorization: "Bearer theirs" })).toBe(200);
  expect(model.requests.at(-1).headers.authorization).toBe("Bearer theirs");
  expect(JSON.stringify(model.requests)).not.toContain(token);
});

describe("monitor mode", async () => {
  const watched = await startMockModel();
  const files = { "policy.yaml": "mode: monitor\n" };
  const monitor = await startGuard(watched.url, { files, args: ["--policy", "policy.yaml"] });

  test.each(WAYS)("$way: a harmful call is logged and let through", async ({ chat }) => {
    watched.replies = [{ text: "Writing.", calls: [harmful] }];
    expect(await chat(monitor.url)).toMatchObject({ text: "Writing.", calls: [harmful] });
    const entry = monitor.log().at(-1);
    expect(entry).toMatchObject({ mode: "monitor", outcome: "passed" });
    expect(entry.blocks[0].layer).toBe("path");
  });

  test.each([
    ["/v1/messages/batches", "{}", "application/json", "route_not_inspected"],
    ["/api/chat", "{nope", "application/json", "unreadable_request"],
    ["/api/chat", '{"stream":false}', "application/json", "unreadable_reply"],
    ["/api/chat", "{}", "application/x-ndjson", "unreadable_reply"],
  ])("what can't be judged (%s %s) is logged and let through", async (path, sent, type, code) => {
    watched.replies = [(_, response) => response.setHeader("content-type", type).end("rubbish\n")];
    expect((await send(monitor.url, path, { body: sent })).text).toBe("rubbish\n");
    expect(monitor.log().at(-1)).toMatchObject({ outcome: "forwarded", error: { code } });
  });
});
