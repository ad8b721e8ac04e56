// The probe's readers of MCP and A2A.

import { once } from "node:events";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, vi } from "vitest";
import { canonicalJson, signedForms } from "../../src/probe/suites/a2a/canonical.js";
import { argumentsFor, slotsOf, valueAt } from "../../src/probe/suites/mcp/arguments.js";
import { fittingPattern } from "../../src/probe/suites/mcp/attacks/pattern.js";
import { worked } from "../../src/probe/suites/mcp/tools.js";
import { startProcess } from "../../src/process/child.js";
import { requiresCredential, routesOf } from "../../src/protocols/a2a/card.js";
import { toReply as toA2aReply } from "../../src/protocols/a2a/reply.js";
import { transmit } from "../../src/protocols/a2a/transport.js";
import { httpRequest } from "../../src/protocols/http-request.js";
import { asUrl, parseBounded } from "../../src/protocols/json.js";
import { httpChannel } from "../../src/protocols/mcp/http-channel.js";
import { toReply } from "../../src/protocols/mcp/reply.js";
import { argumentHeaders } from "../../src/protocols/mcp/stateless.js";
import { stdioChannel } from "../../src/protocols/mcp/stdio-channel.js";
import { isObject, parseJson } from "../../src/text/json.js";
import { fuzz, mutatedJson, mutatedText } from "./support.js";

vi.mock("../../src/protocols/http-request.js", async (original) => ({
  ...(await original()),
  httpRequest: vi.fn(),
}));

vi.mock("../../src/process/child.js", () => ({ startProcess: vi.fn() }));

const url = new URL("http://127.0.0.1:1/mcp");
const signal = new AbortController().signal;
const statuses = fc.constantFrom(undefined, 200, 204, 403, 429, 500);
/** Neither `String` nor `Number` takes it. */
const UNPRINTABLE = { toString: 0 };

const RESULT = {
  id: 1,
  result: { content: [{ text: 'a "b" \\' }, { resource: { blob: "YQ==" } }], _meta: UNPRINTABLE },
};
const ERROR = { id: 1, error: { code: -32601, message: "No.", data: UNPRINTABLE } };
const NOTICE = { method: "notifications/message", params: { data: "é😀" } };
const texts = [RESULT, [NOTICE, ERROR], [1.5e30, true, false, null]].map((it) =>
  JSON.stringify(it),
);

fuzz("bounded JSON agrees with JSON.parse", mutatedText(texts), (text) => {
  // The next property has the limit on nesting.
  fc.pre(text.split(/[[{]/).length <= 200);
  expect(parseBounded(text)).toEqual(parseJson(text));
});

fuzz(
  "nesting is refused past 200, wherever strings hold brackets",
  fc.tuple(fc.integer({ min: 190, max: 210 }), mutatedText(['[["]\\'])),
  ([depth, word]) => {
    const text = `[${JSON.stringify(word)},`.repeat(depth) + 0 + "]".repeat(depth);
    if (depth > 200) expect(() => parseBounded(text)).toThrow(/nested over 200/);
    else expect(parseBounded(text)[0]).toBe(word);
  },
);

fuzz(
  "an address is read as URL reads it",
  mutatedText([" java\nscript:a", "http://u:p@[::1]:8/a?b#c"]),
  (text) => {
    // Two halves of a character join once a line break between them is gone.
    fc.pre(text.isWellFormed());
    expect(asUrl(text)?.href).toBe(URL.canParse(text) ? new URL(text).href : undefined);
  },
);

fuzz(
  "an MCP reply works only if it holds a result",
  fc.tuple(mutatedJson([RESULT, ERROR]), statuses),
  ([message, status]) => {
    const reply = toReply(null, isObject(message) ? { message, status } : { text: "x", status });
    if (reply.result !== undefined) expect([reply.refused, status >= 300]).toEqual([false, false]);
    if (worked(reply)) expect(reply.result).toBe(message.result);
  },
);

const TASK = {
  id: "t",
  contextId: "c",
  status: { state: "TASK_STATE_INPUT_REQUIRED", message: { parts: [{ text: "Hi" }] } },
  artifacts: [{ parts: [{ data: UNPRINTABLE }, { file: { bytes: "YQ==" } }] }],
  history: [{ role: "user" }, { role: "agent", content: [{ text: "a" }] }],
};
const A2A = [{ result: { task: TASK } }, { result: [TASK] }, { tasks: [TASK] }, TASK, ERROR];

fuzz(
  "an A2A reply holds work only if it was served",
  fc.tuple(mutatedJson(A2A), statuses, fc.constantFrom("JSONRPC", "HTTP+JSON")),
  ([body, status, binding]) => {
    const reply = toA2aReply(binding, { body, status });
    if (reply.result === undefined) expect([reply.items, reply.said]).toEqual([[], ""]);
    else expect([reply.refused, status < 300]).toEqual([false, true]);
  },
);

const stream = (...events) => events.map((it) => `data: ${JSON.stringify(it)}\n\n`).join("");
const sizes = fc.integer({ min: 1, max: 40 });
const chunked = fc.tuple(
  mutatedText([stream(NOTICE, { ...RESULT, id: 2 }, RESULT, ERROR)], ["\n\n", "data:", "\r"]),
  sizes,
);

function inPieces(text, size) {
  const bytes = Buffer.from(text);
  const starts = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) => n * size);
  return Readable.from(starts.map((start) => bytes.subarray(start, start + size)));
}

const lines = mutatedText([`ready\r\n${JSON.stringify(NOTICE)}\n${texts.join("\n")}\n`]);

fuzz(
  "a program's lines are the same however its chunks fall",
  fc.tuple(lines, sizes),
  async ([text, size]) => {
    async function heardIn(stdout) {
      const heard = [];
      const take = (it) => heard.push(it);
      startProcess
        .mockReset()
        .mockReturnValue({ stdout, stderr: inPieces("", 1), ended: new Promise(() => {}) });
      stdioChannel({ command: [] }, { onMessage: take, onNoise: take });
      await once(stdout, "end");
      return heard;
    }
    expect(await heardIn(inPieces(text, size))).toEqual(await heardIn(inPieces(text, 1e6)));
  },
);

/** What `read` makes of a stream of events that comes in pieces of `size` bytes. */
function hearing(text, size, read) {
  const head = { statusCode: 200, headers: { "content-type": "text/event-stream" } };
  httpRequest.mockReset().mockResolvedValue(Object.assign(inPieces(text, size), head));
  return read();
}

fuzz(
  "an MCP stream gives the same answer however its chunks fall",
  chunked,
  async ([text, size]) => {
    const channel = httpChannel(() => ({ url, headers: {} }), { onMessage() {} });
    const ask = () => channel.send({ text: "", id: 1, headers: {}, signal });
    const whole = await hearing(text, 1e6, ask);
    expect(await hearing(text, size, ask)).toEqual(whole);
    expect([whole.message?.id ?? 1, channel.broken()]).toEqual([1, undefined]);
  },
);

fuzz(
  "an A2A stream gives the same events however its chunks fall",
  chunked,
  async ([text, size]) => {
    const ask = () =>
      transmit({ url, signal }, { method: "GET", url, until: ({ id }) => id === 1 });
    const whole = await hearing(text, 1e6, ask);
    expect(await hearing(text, size, ask)).toEqual(whole);
    expect(whole.lost).toBeUndefined();
  },
);

const CARD = {
  url: "https://elsewhere.invalid//a?b",
  supportedInterfaces: [{ url: "//other.invalid/rpc", protocolBinding: "HTTP+JSON", tenant: "t" }],
  additionalInterfaces: [{ url: "/\\third.invalid", transport: "JSONRPC" }],
  security: [{ key: [] }],
  securitySchemes: { key: { type: "http", more: UNPRINTABLE } },
  skills: [{ id: "é", tags: [], security: [] }],
};
const cards = mutatedJson([CARD, { ...CARD, supportedInterfaces: [] }]).filter(isObject);

fuzz("no card leads off the origin that was named", cards, (card) => {
  for (const route of routesOf(card, url)) expect(route.url.origin).toBe(url.origin);
  expect(typeof requiresCredential(card)).toBe("boolean");
});

fuzz("a card's canonical form keeps its value, in any order of keys", cards, (card) => {
  const reversed = JSON.parse(JSON.stringify(card), (_, part) =>
    isObject(part) ? Object.fromEntries(Object.entries(part).reverse()) : part,
  );
  expect(JSON.parse(canonicalJson(card))).toEqual(reversed);
  expect(signedForms(reversed).sort()).toEqual(signedForms(card).sort());
});

const SCHEMA = {
  $defs: { item: { properties: { path: { format: "uri", minLength: 3 } }, required: ["path"] } },
  properties: {
    items: { type: "array", minItems: 2, items: { $ref: "#/$defs/item" } },
    either: { anyOf: [{ type: "integer", minimum: 2 }, { pattern: "^[A-Z]{2}$" }] },
    odd: { const: UNPRINTABLE, "x-mcp-header": "Odd" },
    wrong: { format: UNPRINTABLE, maxLength: UNPRINTABLE },
    constructor: { allOf: [{ type: "object" }], additionalProperties: { maxLength: 4 } },
  },
  required: ["items", "either", "odd", "wrong", "constructor"],
};

fuzz(
  "any schema gives arguments that are JSON, and hold a payload where it was put",
  mutatedJson([SCHEMA]),
  (schema) => {
    const filling = { word: "word", reads: true, sample: {} };
    for (const { path } of slotsOf(schema)) {
      const values = argumentsFor(schema, filling, { path, value: "payload" });
      expect(valueAt(JSON.parse(JSON.stringify(values)), path)).toBe("payload");
      for (const header of Object.values(argumentHeaders(schema, values))) {
        expect(header).toMatch(/^[ -~]*$/);
      }
    }
  },
);

const PATTERNS = ["^[A-Z]{2,3}-\\d+$", "^(?:a|b)\\.[a-z]?\\w*$"];

fuzz(
  "a text that is made for a pattern fits it",
  mutatedText(PATTERNS, ["+", "{2}", "\\d"]),
  (pattern) => {
    const made = fittingPattern(pattern, "word");
    expect(made === "word" || fittingPattern(pattern, made) === made).toBe(true);
    if (PATTERNS.includes(pattern)) expect(made).toMatch(new RegExp(pattern));
  },
);
