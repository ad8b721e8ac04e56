import { expect, test } from "vitest";
import { readArguments } from "../../src/models/call-arguments.js";
import { CallFragments } from "../../src/models/openai-chat/call-fragments.js";
import { openaiResponses } from "../../src/models/openai-responses/index.js";
import { findCallPassages } from "../../src/models/text-calls/parse.js";

test.each([
  { type: "response.content_part.added", part: { type: "output_text", text: "" } },
  { type: "response.function_call_arguments.done", arguments: "" },
  { type: "response.output_item.done", item: { type: "message", content: [] } },
])("refuses $type for the seventeenth time", (event) => {
  const reader = openaiResponses.readStream("mock");
  const read = () => reader.read({ raw: "", data: JSON.stringify({ ...event, output_index: 0 }) });
  for (let times = 0; times < 16; times++) read();
  expect(read).toThrow("over 16 times");
});

test("refuses fragments that each ask for the whole call to be read again", () => {
  const fragments = new CallFragments();
  const add = (text) =>
    fragments.add({ tool_calls: [{ function: { name: "a", arguments: text } }] });
  add("a".repeat(2 ** 20));
  expect(() => Array.from({ length: 70 }, () => add("{"))).toThrow("can't be told apart");
});

test("refuses openers in text that each read the rest again", () => {
  const text = `\n${"<|python_tag|>".repeat(5000)}`;
  expect(() => findCallPassages(text, 1, [])).toThrow("too many broken calls");
});

test("reads arguments that are encoded twice, and refuses sixteen times more", () => {
  const encoded = (times) => (times === 0 ? { a: 1 } : JSON.stringify(encoded(times - 1)));
  expect(readArguments(encoded(2))).toEqual({ a: 1 });
  expect(() => readArguments(encoded(17))).toThrow("encoded too many times");
});
