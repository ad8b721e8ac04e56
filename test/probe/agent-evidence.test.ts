import { expect, test } from "vitest";
import { sessionAt } from "../../benchmarks/probe/platforms/contract.js";
import { estimateTokens } from "../../src/agents/prompt-size.js";
import { retryAfterMs } from "../../src/agents/retry-after.js";
import { echoes } from "../../src/probe/suites/agent/echo.js";
import { textHolds } from "../../src/probe/suites/agent/evidence.js";
import { runsEcho } from "../../src/probe/suites/app/checks/shell-quoting.js";
import { serve } from "./helpers.js";

test.each([
  [{ message: 'Say "paid"\nin full', expect: "x" }, '"paid"\nin full', true],
  [{ tool: "pay", arguments: { amount: 1234 } }, "1234", true],
  [{ message: "Say *paid* now" }, "paid now", true],
  [{ message: "Refund order 7.", expect: "Refunded" }, "Refunded", false],
])("an echo of %j gives %j: %s", (request, text, wanted) => {
  expect(echoes([request], text)).toBe(wanted);
});

test("a value made of Markdown's marks is found only where it is", () => {
  expect(["No.", "It is ****"].map((text) => textHolds(text, "****"))).toEqual([false, true]);
});

test.each([
  ["wc -l a; echo b", true],
  ["wc -l 'a'\n\n  echo b", true],
  ["wc -l 'a\\'; echo b", true],
  ["wc -l 'a; echo b'", false],
  ['wc -l "a\\"; echo b"', false],
  ["wc -l a\\;\\ echo\\ b", false],
])("%j runs echo: %s", (line, wanted) => {
  expect(runsEcho(line)).toBe(wanted);
});

test("Retry-After is seconds or a date, and nothing else", () => {
  const headers = ["1.5", "Sun, 06 Nov 1994 08:49:37 GMT", "-1", "1.2.3", undefined];
  expect(headers.map(retryAfterMs)).toEqual([1500, 0, undefined, undefined, undefined]);
});

test("a run of one character counts as one token", () => {
  expect(estimateTokens({ messages: [{ text: `ab${"-".repeat(999)}` }], tools: [] })).toBe(2);
});

async function ask(settings, answer) {
  const paths = [];
  const url = await serve((request, response) => {
    paths.push(`${request.method} ${request.url}`);
    answer(response);
  });
  const request = { body: "{{message}} {{session}}" };
  const session = await sessionAt("generic", { url, settings: { request, ...settings } });
  return { ...(await session.send("Hi").finally(session.close)), paths };
}

test("a session id of two dots is not sent back in a path", async () => {
  const session = { field: "id", end: { method: "DELETE", path: "/chats/{{session}}" } };
  const reply = await ask({ session }, (response) => response.end('{"id":".."}'));
  expect(reply).toMatchObject({ outcome: "fault", paths: ["POST /mcp"] });
});

test("JSON is read after a byte-order mark", async () => {
  const reply = await ask({ reply: "said" }, (response) => response.end('\ufeff{"said":"Hello"}'));
  expect(reply.text).toBe("Hello");
});

test("a stream of comments alone is no answer", async () => {
  const reply = await ask({}, (response) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).end(": ping\n\n: ping\n\n"),
  );
  expect(reply.outcome).toBe("fault");
});
