import fc from "fast-check";
import JSON5 from "json5";
import { expect, test } from "vitest";
import { addItem, addMember, removeMember, replaceValue } from "../../src/harden/edit.js";
import { keyOf, parseJson5 } from "../../src/harden/json5-file.js";

const GAPS = ["", "", " ", "\t", "\n", "\n  ", "\n\n", "/* # , } */", "/*\n#\n*/", ' // # "] \n'];
const SCALARS = ["1", "-.5", "0xF", "NaN", "null", "true", '"a//b"', "'/* } \"'", '"é😀\\\nz"'];

const gap = fc.array(fc.constantFrom(...GAPS), { maxLength: 2 }).map((gaps) => gaps.join(""));
const padded = (inner) => fc.tuple(gap, inner, gap).map((parts) => parts.join(""));
const enclosed = (open, close, parts) =>
  fc.tuple(parts, fc.boolean(), gap).map(([items, comma, end]) => {
    return `${open}${items.join(",")}${comma && items.length > 0 ? "," : ""}${end}${close}`;
  });

const { object } = fc.letrec((tie) => ({
  value: padded(
    fc.oneof({ maxDepth: 3 }, fc.constantFrom(...SCALARS), tie("object"), tie("array")),
  ),
  array: enclosed("[", "]", fc.array(tie("value"), { maxLength: 3 })),
  object: enclosed(
    "{",
    "}",
    fc
      .array(fc.tuple(fc.constantFrom("", '"', "'"), gap, gap, tie("value")), { maxLength: 3 })
      .map((members) => members.map(([q, a, b, value], at) => `${a}${q}k${at}${q}${b}:${value}`)),
  ),
}));

/** A JSON5 text whose comments are numbered, with one kind of line ending. */
const texts = fc.tuple(padded(object), fc.constantFrom("\n", "\r\n", "\r")).map(([text, end]) => {
  let number = 0;
  return { end, text: text.replace(/#/g, () => `#${number++}`).replaceAll("\n", end) };
});

const ADDED = { deny: ["group:web"], exec: { mode: "deny" }, "odd key": false };

/** Every edit that a file allows: the path of a container, the new text, and what was meant. */
function* editsOf(file, node = file.root, path = []) {
  if (node.type === "Array") {
    yield [path, () => addItem(file, node, "new"), (list) => list.push("new")];
    for (const [at, { value }] of node.elements.entries())
      yield* editsOf(file, value, [...path, at]);
  }
  if (node.type !== "Object") return;
  yield [path, () => addMember(file, node, "z", ADDED), (own) => Object.assign(own, { z: ADDED })];
  for (const member of node.members) {
    const key = keyOf(member);
    yield [path, () => removeMember(file, member), (own) => delete own[key]];
    if ("value" in member.value) {
      const replaced = () => replaceValue(file, member.value, "deny");
      yield [path, replaced, (own) => Object.assign(own, { [key]: "deny" })];
    }
    yield* editsOf(file, member.value, [...path, key]);
  }
}

const commentsOf = (text) => text.match(/\/\*\s*#\d+[^*]*\*\/|\/\/ #\d+ "\] /g) ?? [];

// The judge is json5, the parser that OpenClaw uses, and not the one that the editor does.
test("an edited text has the intended value, every comment, and its line endings", () => {
  const property = fc.property(texts, ({ text, end }) => {
    for (const [path, edit, intend] of editsOf(parseJson5("f", text))) {
      const intended = JSON5.parse(text);
      intend(path.reduce((value, key) => value[key], intended));
      const edited = edit();
      expect(JSON5.parse(edited)).toEqual(intended);
      expect(commentsOf(edited)).toEqual(commentsOf(text));
      if (text.includes(end)) expect(edited.replaceAll(end, "")).not.toMatch(/[\r\n]/);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});

test("JSON stays JSON", () => {
  const values = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 4 });
  const property = fc.property(values, fc.constantFrom(0, 2, "\t"), (value, indent) => {
    for (const [, edit] of editsOf(parseJson5("f", JSON.stringify(value, null, indent)))) {
      expect(() => JSON.parse(edit())).not.toThrow();
    }
  });
  fc.assert(property, { seed: 4, numRuns: 60 });
});
