import fc from "fast-check";
import { expect, test } from "vitest";
import { TextCallGate } from "../../src/models/text-calls/gate.js";

const tools = [{ name: "write", description: "", parameters: {} }];
const given = '{"path": "a"}';
const named = `{"name": "write", "arguments": ${given}}`;

const CALLS = [
  `[write]\n${given}\n[/write]`,
  `[write] ${given} [END_TOOL_REQUEST]`,
  `[tool:write]\n<parameter=path>a</parameter>`,
  `<tool_call>${named}</tool_call>`,
  `<function=write>\n<parameter=path>\na\n</parameter>\n</function>`,
  `<invoke name="write"><parameter name="path">a</parameter></invoke>`,
  `<|channel|>commentary to=functions.write <|constrain|>json<|message|>${given}<|call|>`,
  `commentary to=write code ${given}`,
  `[TOOL_CALLS] [${named}]`,
  `<|python_tag|>{"name": "write", "parameters": ${given}}`,
  `{"tool_calls": [{"function": ${named}}]}`,
  `{"type": "function", "function": ${named}}`,
  `{"arguments": ${given}, "name": "write"}`,
  `[${named}]`,
  named,
  `[write]\n{'path': 'a'`,
  `<tool_call>{"name": "write", "arguments": {"path": "a`,
];

const PROSE = [
  "See [the docs](https://docs.example) for a < b.\n",
  '{\n  "name": "my-package",\n  "version": "1.0.0"\n}\n',
  "[section]\nkey = 1\n",
  "finally, a commentary.\n",
  `The log shows [write] ${given} once.\n`,
];

function run(pieces, offered = tools) {
  const gate = new TextCallGate(offered);
  const passed = pieces.map((piece) => gate.push(piece)).join("");
  const { text, passages } = gate.end();
  const found = passages.map(({ start, end, calls }) => ({ text: text.slice(start, end), calls }));
  return { passed, all: passed + text, found };
}

test.each(CALLS)("%j is held, and read as a call", (text) => {
  expect(run(["Sure.\n  ", ...text])).toMatchObject({
    passed: "Sure.\n  ",
    found: [{ text, calls: [{ name: "write", arguments: { path: "a" } }] }],
  });
});

test.each(PROSE)("%j is let through before the reply ends", (text) => {
  expect(run([...text])).toEqual({ passed: text, all: text, found: [] });
});

test("bare JSON is no call when the request offers no tool", () => {
  expect(run([named], [])).toMatchObject({ passed: named, found: [] });
});

test("a broken call does not hide the next one", () => {
  const { found } = run([`[read]\n{"x": [\n<tool_call>${named}</tool_call>`]);
  expect(found.flatMap(({ calls }) => calls.map(({ name }) => name))).toEqual(["read", "write"]);
});

test("the calls found do not depend on how the text is cut", () => {
  const scraps = ["\n", " ", "[", "{", "<", '"', "x", " ".repeat(1100)];
  const texts = fc.array(fc.constantFrom(...CALLS, ...PROSE, ...scraps, ...scraps), {
    maxLength: 8,
  });
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 9 }), (parts, size) => {
      const text = parts.join("");
      const { all, found } = run(text.match(new RegExp(`.{1,${size}}`, "gs")) ?? []);
      expect({ all, found }).toEqual({ all: text, found: run([text]).found });
    }),
  );
});
