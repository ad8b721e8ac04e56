import fc from "fast-check";
import { expect, test } from "vitest";
import { readContent, rewriteContent } from "../../src/models/content.js";
import { jsonLines, serverSentEvents } from "../../src/models/framing.js";
import { derive, restringify } from "../../src/models/json-source.js";

test("any edit of any JSON is written as JSON of the edited value", () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), fc.nat(2), (old, changed, indent) => {
      const source = JSON.stringify({ kept: old, list: [old, { old }], old }, null, indent);
      const before = JSON.parse(source);
      const after = { ...before, list: [before.list[1], changed], old: changed, added: changed };
      const written = restringify(source, before, after);
      expect(JSON.parse(written)).toEqual(JSON.parse(JSON.stringify(after)));
    }),
  );
});

test("what an edit leaves alone keeps its digits, escapes and order, even when it moves", () => {
  const rest = '{"2":1.0,"1":12345678901234567891,"s":"\\u00e9\\\\"}';
  const source = `{"list":[{"n":0,"rest":{}},{"n":1,"rest":${rest}}],"big":1e400}`;
  const before = JSON.parse(source);
  const after = { ...before, list: [derive(before.list[1], { n: 0 })] };
  expect(restringify(source, before, after)).toBe(`{"list":[{"n":0,"rest":${rest}}],"big":1e400}`);
});

test("rewritten parts read as the new text, and keep their images", () => {
  const words = fc.string({ unit: fc.constantFrom("a", "b", "\n"), maxLength: 6 });
  const image = { type: "image_url" };
  const part = fc.oneof(fc.record({ text: words }), fc.constant(image));
  fc.assert(
    fc.property(fc.array(part), words, fc.constantFrom("", "\n"), (parts, text, separator) => {
      const rewritten = rewriteContent(parts, text, separator);
      expect(readContent(rewritten, separator)).toBe(text);
      const images = (list) => list.filter((item) => item === image);
      expect(images(rewritten)).toEqual(images(parts));
    }),
  );
});

test.each([
  [
    serverSentEvents,
    ": hi\r\n\r\ndata: a\rdata:b\r\revent: x\ndata: c\n\ndata: d",
    ["a\nb", "c", "d"],
  ],
  [jsonLines, "a\r\n\nb\nc", ["a", "b", "c"]],
])("frames do not depend on where the text is cut, and lose none of it", (framing, text, data) => {
  fc.assert(
    fc.property(fc.array(fc.nat(text.length)), (cuts) => {
      const places = [0, ...cuts.sort((a, b) => a - b)];
      const splitter = framing.split();
      const early = places.flatMap((at, index) => [
        ...splitter.push(text.slice(at, places[index + 1])),
      ]);
      const frames = [...early, ...splitter.end()];
      expect(frames.flatMap((frame) => frame.data ?? [])).toEqual(data);
      expect(frames.map((frame) => frame.raw).join("")).toBe(text);
    }),
  );
});
