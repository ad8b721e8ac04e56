import fc from "fast-check";
import { expect, test } from "vitest";
import { html } from "../../src/report/kit/html.js";
import { decimal, percent } from "../../src/text/figures.js";
import { printable, quote } from "../../src/text/printable.js";
import { messageOf } from "../../src/text/words.js";

const from = (characters) => fc.string({ unit: fc.constantFrom(...characters) });

test("no control character survives for the terminal", () => {
  fc.assert(
    fc.property(from("\x1b[]0;m\x07\x9b\r\n\b\u202ea"), (text) => {
      expect(printable(text)).not.toMatch(/[\p{Cc}\u202e]/u);
    }),
  );
  expect(printable("\x1b[31mred\x1b[0m and 日本語")).toBe("red and 日本語");
  expect(quote("a\u200bb")).toBe('"a\\u{200b}b"');
});

test("text in a template never becomes markup", () => {
  fc.assert(
    fc.property(from("<>\"'&ab/="), (text) => {
      const { markup } = html`<p title="${text}">${[text, html`<br>`]}</p>`;
      expect(markup).toMatch(/^<p title="[^<>"']*">[^<>"']*<br><\/p>$/);
      const shown = markup.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
      expect(shown).toBe(`<p title="${text}">${text}<br></p>`);
    }),
  );
});

test("rounding never shows some as none or as all", () => {
  expect([0, 0.001, 0.5, 0.999, 1, null].map(percent)).toEqual([
    "0%",
    "<1%",
    "50%",
    ">99%",
    "100%",
    "n/a",
  ]);
  expect(decimal(-0.001)).toBe("0.00");
});

test("an error's message includes its nested cause", () => {
  const cause = new AggregateError([new Error("connect ECONNREFUSED")], "");
  expect(messageOf(new TypeError("fetch failed", { cause }))).toBe(
    "fetch failed: connect ECONNREFUSED",
  );
});

test("anything that is thrown has a message", () => {
  const circular = new Error("again");
  circular.cause = circular;
  expect([circular, { toString: 1 }].map(messageOf)).toEqual(["again", "[object Object]"]);
});
