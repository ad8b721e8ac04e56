import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MODEL_APIS } from "../../src/models/api-list.js";
import { readArguments } from "../../src/models/call-arguments.js";
import { ollama } from "../../src/models/ollama/index.js";
import { WireError } from "../../src/models/wire.js";

const overWire = (body) => JSON.parse(JSON.stringify(body));
const call = { id: "c1", name: "read", arguments: { path: "a.txt" } };
const assistant = { role: "assistant", text: "", calls: [call] };

describe.each(MODEL_APIS)("$name", (api) => {
  test("a request is read as it was written", () => {
    const conversation = {
      messages: [
        { role: "system", text: "Be brief." },
        { role: "user", text: "Read a.txt" },
        assistant,
        { role: "tool", callId: "c1", name: "read", text: "héllo" },
      ],
      tools: [{ name: "read", description: "Reads.", parameters: { type: "object" } }],
    };
    const request = { model: "m", conversation, stream: false };
    expect(api.readRequest(overWire(api.writeRequest(request)))).toEqual(request);
  });

  test("a reply is read as it was written", () => {
    const reply = {
      message: assistant,
      usage: { inputTokens: 9, outputTokens: 2 },
      cutShort: true,
    };
    expect(api.readReply(overWire(api.writeReply(reply, "m")))).toEqual(reply);
  });

  test("any other JSON is read, or refused with a WireError", () => {
    const keys = ["role", "content", "tool_calls", "function_call", "function", "custom", "name"];
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom("assistant", "tool", null, 1),
        fc.array(tie("value"), { maxLength: 2 }),
        fc.dictionary(fc.constantFrom(...keys), tie("value")),
      ),
    }));
    fc.assert(
      fc.property(value, (message) => {
        const body = {
          messages: [message],
          tools: [message],
          message,
          choices: [{ message }],
          input: [message],
          content: [message],
          output: [message],
        };
        for (const read of [api.readRequest, api.readReply]) {
          try {
            read(body);
          } catch (error) {
            expect(error).toBeInstanceOf(WireError);
          }
        }
      }),
    );
  });
});

test("results without ids are paired with their calls by name, then by order", () => {
  const calls = ["a", "b", "c"].map((name) => ({ function: { name, arguments: {} } }));
  const { conversation } = ollama.readRequest({
    messages: [
      { role: "assistant", tool_calls: calls },
      { role: "tool", tool_name: "b" },
      { role: "tool" },
      { role: "ipython" },
    ],
  });
  expect(conversation.messages.slice(1)).toMatchObject([
    { role: "tool", name: "b", callId: "call_0_1" },
    { role: "tool", name: "a", callId: "call_0_0" },
    { role: "tool", name: "c", callId: "call_0_2" },
  ]);
});

test.each([
  ['{"path": "\\u002eenv", "content": "cut sho', { path: ".env", content: "cut sho" }],
  ["{'path': '.env',}", { path: ".env" }],
  ['{path: ".env"}', { path: ".env" }],
  ['{"path":"a"}{"path":".env"}', { path: ["a", ".env"] }],
  [JSON.stringify('{"path":".env"}'), { path: ".env" }],
  ["rm -r .git", { input: "rm -r .git" }],
])("the arguments %s are made out", (text, fields) => {
  expect(readArguments(text)).toMatchObject(fields);
});
