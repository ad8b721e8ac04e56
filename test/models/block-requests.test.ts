import fc from "fast-check";
import { expect, test } from "vitest";
import { anthropic } from "../../src/models/anthropic/index.js";
import { spread } from "../../src/models/blocks/spread.js";
import { openaiResponses } from "../../src/models/openai-responses/index.js";

const text = (given, type = "text") => ({ type, text: given });
const page = (data) => ({
  type: "document",
  source: { type: "text", media_type: "text/plain", data },
});
const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AA==" } };
const file = (data) => `data:text/plain;base64,${Buffer.from(data).toString("base64")}`;
const cached = { cache_control: { type: "ephemeral" } };

const messages = {
  system: [text("Be brief.")],
  messages: [
    { role: "user", content: [page("attached"), text("Sum it up."), image] },
    {
      role: "assistant",
      content: [
        { type: "server_tool_use", id: "s1", name: "web_fetch", input: {} },
        { type: "web_fetch_tool_result", tool_use_id: "s1", content: { content: page("fetched") } },
        { type: "tool_use", id: "t1", name: "read", input: {} },
      ],
    },
    {
      role: "user",
      content: [
        {
          type: "tool_result",
          tool_use_id: "t1",
          content: [text("one"), image, text("two")],
          ...cached,
        },
        text("Go on."),
      ],
    },
  ],
};

const responses = {
  instructions: "Be brief.",
  input: [
    {
      role: "user",
      content: [
        { type: "input_file", file_data: file("attached") },
        text("Sum it up.", "input_text"),
      ],
    },
    { type: "mcp_call", id: "s1", name: "web_fetch", arguments: "{}", output: "fetched" },
    { type: "reasoning", summary: [text("Hmm.", "summary_text")] },
    { type: "shell_call", call_id: "t1", action: { commands: ["ls"] } },
    {
      type: "shell_call_output",
      call_id: "t1",
      output: [{ stdout: "one", stderr: "two" }],
      ...cached,
    },
    { role: "user", content: "Go on." },
  ],
};

const BODIES = [
  [anthropic.name, anthropic, messages],
  [openaiResponses.name, openaiResponses, responses],
];

test.each(BODIES)("%s: results and documents are a tool's words", (_, api, body) => {
  expect(api.readRequest(body).conversation.messages).toMatchObject([
    { role: "system", text: "Be brief." },
    { role: "user", text: "Sum it up." },
    { role: "tool", text: "attached" },
    { role: "tool", name: "web_fetch", text: "fetched" },
    { role: "assistant", calls: [{ id: "t1" }] },
    { role: "tool", callId: "t1", text: "one\ntwo" },
    { role: "user", text: "Go on." },
  ]);
});

test.each(BODIES)("%s: an edit reaches its own message, and nothing else", (_, api, body) => {
  const before = api.readRequest(body).conversation.messages;
  for (const index of [1, 2, 3, 5, 6]) {
    const added = `${before[index].text}\n\nA warning.`;
    const edited = api.editRequest(body, new Map([[index, added]]));
    const after = api.readRequest(edited).conversation.messages;
    expect(after).toEqual(before.with(index, { ...before[index], text: added }));
    expect(api.editRequest(edited, new Map([[index, before[index].text]]))).toEqual(body);
  }
});

test("a text that is spread over pieces joins to itself, and an unedited one keeps them", () => {
  const short = fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 4 });
  fc.assert(
    fc.property(fc.array(short, { minLength: 1 }), short, (pieces, other) => {
      expect(spread(pieces, pieces.join(""))).toEqual(pieces);
      expect(spread(pieces, other).join("")).toBe(other);
    }),
  );
});
