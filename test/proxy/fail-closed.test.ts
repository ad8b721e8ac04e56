import { gzipSync } from "node:zlib";
import { afterEach, describe, expect, test } from "vitest";
import { BODY_LIMIT } from "../../src/proxy/body.js";
import { startMockModel } from "../support/mock-model.js";
import {
  asking,
  CLIENTS,
  harmless,
  madeUpToken,
  pastCalls,
  send,
  startGuard,
  startInProcess,
} from "./support.js";

const model = await startMockModel();
const guard = await startGuard(model.url);
const huge = Buffer.alloc(BODY_LIMIT + 1, " ");
const bomb = gzipSync(huge, { level: 1 });
const token = madeUpToken();
const odd = [{ role: "tool", content: { a: 1 } }];
const gzip = { "content-encoding": "gzip" };

describe.each(CLIENTS)("$name", ({ wire, turn, errorOf }) => {
  const labelled = { "content-type": wire.streamType };

  afterEach(async () => {
    model.replies = [{ text: "Still here." }];
    expect((await turn(guard.url, { stream: false })).text).toBe("Still here.");
    expect(JSON.stringify(guard.log())).not.toContain(token);
  });

  test.each([
    ["no JSON", 400, `{${token}`],
    ["an empty body", 400, ""],
    ["messages that are no list", 400, '{"messages":"hi","input":7}'],
    ["content that is no text", 400, JSON.stringify({ messages: odd, input: odd })],
    ["broken gzip", 400, "{}", gzip],
    ["an unknown encoding", 415, "{}", { "content-encoding": "compress" }],
    ["too many bytes", 413, huge],
    ["too many bytes, unannounced", 413, huge, { "transfer-encoding": "chunked" }],
    ["a gzip bomb", 413, bomb, gzip],
  ])("a request with %s gets %i", async (_, status, body, headers) => {
    const before = model.requests.length;
    const reply = await send(guard.url, wire.path, { body, headers });
    expect(reply.status).toBe(status);
    expect(errorOf(reply.text)).toMatch(/guard/);
    expect(model.requests).toHaveLength(before);
    expect(guard.log().at(-1)).toMatchObject({ outcome: "refused", status });
    expect(guard.log().at(-1).checked).toEqual({});
  });

  const whole = JSON.stringify(wire.whole({ calls: [harmless] }));
  test.each([
    ["a page", 200, {}, `<html>${token}`],
    ["other JSON", 200, {}, '{"result":[{"name":"read_file"}]}'],
    ["half a reply", 200, {}, whole.slice(0, -9)],
    ["calls in no list", 200, {}, whole.replace(/"(?:tool_calls|content|output)":\[/, "$&[],")],
    ["a gzip bomb", 200, gzip, bomb],
    ["a redirect", 307, { location: `${model.url}/elsewhere` }, ""],
  ])("an upstream that sends %s gives 502", async (_, status, headers, body) => {
    model.replies = [(_, response) => response.writeHead(status, headers).end(body)];
    const reply = await send(guard.url, wire.path, { body: { ...asking, stream: false } });
    expect(reply.status).toBe(502);
    expect(errorOf(reply.text)).toMatch(/guard/);
    expect(guard.log().at(-1).outcome).toBe("failed");
  });

  const frames = wire.frames({ text: "One moment.", calls: [harmless] });
  const begun = frames.slice(0, pastCalls(frames)).join("");
  const error = wire.line
    ? '{"error":"Out of memory"}\n'
    : 'event: error\ndata: {"type":"error","error":{"message":"Out of memory"}}\n\n';
  test.each([
    ["ends early", /guard/, (response) => response.end(begun)],
    ["is cut", /guard/, (response) => response.write(begun, () => response.destroy())],
    [
      "turns to rubbish",
      /guard/,
      (response) => response.end(`${begun}<html>${token}\n\n${frames.join("")}`),
    ],
    ["reports an error", /Out of memory/, (response) => response.end(begun + error)],
  ])("a stream that %s gives an error and no call", async (_, message, act) => {
    model.replies = [(_, response) => void act(response.writeHead(200, labelled))];
    await expect(turn(guard.url, { stream: true })).rejects.toThrow(message);
    const { text } = await send(guard.url, wire.path, { body: { ...asking, stream: true } });
    expect(text).not.toContain("read_file");
    expect(guard.log().at(-1).checked.calls).toBeUndefined();
  });

  test("an event of an unknown kind passes, and is not logged as checked", async () => {
    const data = JSON.stringify({ type: "novelty", note: token });
    const novel = wire.line ? `${data}\n` : `data: ${data}\n\n`;
    const stream = wire
      .frames({})
      .toSpliced(wire.line ? 0 : 1, 0, novel)
      .join("");
    model.replies = [(_, response) => response.writeHead(200, labelled).end(stream)];
    const { text } = await send(guard.url, wire.path, { body: { ...asking, stream: true } });
    expect(text).toBe(stream);
    expect(guard.log().at(-1).unread_events).toBe(1);
    expect(guard.log().at(-1).checked.text).toBeUndefined();
  });

  test("an endless stream is stopped at the limit", async () => {
    model.replies = [(_, response) => void response.writeHead(200, labelled).write(huge)];
    await expect(turn(guard.url, { stream: true })).rejects.toThrow(/limit of 64 MB/);
  });

  test("an upstream that falls silent gives an error and no call", async () => {
    const hasty = await startInProcess(model.url, { timeoutMs: 1 });
    model.replies = [
      ({ body }, response) => void (body.stream && response.writeHead(200, labelled).write(begun)),
    ];
    const [whole, streamed] = await Promise.all(
      [false, true].map((stream) => send(hasty.url, wire.path, { body: { ...asking, stream } })),
    );
    expect([whole.status, errorOf(whole.text)]).toEqual([504, expect.stringMatching(/silent/)]);
    expect(streamed.text).toMatch(/"error".*silent/);
    expect(streamed.text).not.toContain("read_file");
  });

  test("a dead upstream gives 502", async () => {
    const gone = await startInProcess(model.url);
    const orphan = await startInProcess(gone.url);
    await gone.close();
    await expect(turn(orphan.url, { stream: true })).rejects.toThrow(
      /no answer from.*ECONNREFUSED/,
    );
    expect((await send(orphan.url, "/v1/embeddings", { body: "{}" })).status).toBe(502);
    expect(orphan.decisions).toMatchObject(Array(2).fill({ outcome: "failed", status: 502 }));
  });

  test("a call that can't be logged is not released", async () => {
    const onDecision = () => {
      throw new Error("The disk is full");
    };
    const unlogged = await startInProcess(model.url, { onDecision });
    model.replies = [{ calls: [harmless] }];
    for (const stream of [false, true]) {
      await expect(turn(unlogged.url, { stream })).rejects.toThrow(/can't write its audit log/);
    }
  });
});
