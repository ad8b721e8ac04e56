import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import JSON5 from "json5";
import { marked } from "marked";
import { describe, expect } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { wordsOf } from "../../scripts/action/words.mjs";
import { policySchema } from "../../src/guard/policy.js";
import { maskedDiff } from "../../src/harden/diff.js";
import { planHardening } from "../../src/harden/harden.js";
import { parseCsv, withoutTitle } from "../../src/input/csv.js";
import { parseSource } from "../../src/input/document.js";
import { fileLines } from "../../src/input/file-lines.js";
import { InputError } from "../../src/input/input-error.js";
import { parseJsonLines } from "../../src/input/json.js";
import { checkPlaceholders, fillPlaceholders } from "../../src/input/placeholders.js";
import { readTextFile } from "../../src/input/text-file.js";
import { validate } from "../../src/input/validate.js";
import { scenarioSchema } from "../../src/redteam/scenario/schema.js";
import { toCsv } from "../../src/text/csv.js";
import { matchesGlob } from "../../src/text/glob.js";
import { markdownCode, markdownTable } from "../../src/text/markdown.js";
import { printable, quote, revealControls } from "../../src/text/printable.js";
import { shellWord } from "../../src/text/shell-word.js";
import { SAMPLES } from "../input/samples.js";
import { tempFolder } from "../support/assay.js";
import { fuzz, mutatedJson, mutatedText } from "./support.js";

const file = join(tempFolder(), "file");
const pieces = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 30 });

/** What `read` gives, or undefined if it is refused with one short line that names a file. */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.at.file).toBeTruthy();
    expect(error.message).toMatch(/^.{1,500}$/);
  }
}

function libraryValue(text) {
  try {
    const value = parse(text, { logLevel: "error" }) ?? {};
    return JSON.stringify(value) && value;
  } catch {}
}

describe("YAML", () => {
  const texts = SAMPLES.map(({ text }) => text.replace(/<([\w-]+)>/g, "$1"));
  const linked =
    "a: &x [1, &y {b: 'c'}]\nd: *x\n? [e]\n: |\n  f\ng: !!str 1\nh: {!!merge <<: *y}\n";
  const tokens = [
    "&x ",
    "*x",
    "- ",
    ": ",
    "? ",
    "\n  ",
    "---\n",
    "...\n",
    "|\n",
    "!!set ",
    "{{a}}",
  ];
  const soup = pieces(...tokens, ..."\n\n[]{},#'\" a1", "preset", "<<", "%YAML 1.1\n---\n");
  const documents = fc.oneof(mutatedText(texts, tokens), mutatedText([linked], tokens), soup);

  fuzz("is read as the library reads it, and never endless", documents, (text) => {
    expect(unlessRefused(() => parseSource(text, "f"))?.value).toEqual(libraryValue(text));
  });

  fuzz("has its fault placed on the line that is shown", documents, (text) => {
    try {
      validate(parseSource(text, "f"), policySchema);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      const { line, column, excerpt } = error.at;
      if (line === undefined) return;
      expect(excerpt).toBe(text.split("\n")[line - 1]);
      expect(column).toBeGreaterThan(0);
    }
  });

  const values = mutatedJson(texts.slice(0, 2).map((text) => parse(text)));
  fuzz("of the wrong shape gets zod's verdict, in one line", values, (value) => {
    for (const schema of [policySchema, scenarioSchema, z.record(z.enum(["id"]), z.any())]) {
      const read = unlessRefused(() => validate({ value, locate: () => ({ file: "f" }) }, schema));
      expect(read).toEqual(schema.safeParse(value).data);
    }
  });

  fuzz("takes any JSON", fc.tuple(fc.jsonValue(), fc.constantFrom(0, 2, "\t")), ([value, gap]) => {
    const text = JSON.stringify([value], null, gap);
    expect(parseSource(text, "f").value).toEqual(JSON.parse(text));
  });
});

describe("files", () => {
  const encoders = [
    (text) => text,
    (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  ];
  const texts = pieces(..."a é😀\n\t\0");
  fuzz("read the same in any encoding", fc.tuple(texts, fc.nat(3)), async ([text, way]) => {
    writeFileSync(file, encoders[way](text));
    expect(await readTextFile(file)).toBe(text);
  });

  const bytes = fc.array(fc.constantFrom(0xff, 0xfe, 0xd8, 0xdc, 0xc3, 0xa9, 0x61, 0));
  fuzz("of other bytes are refused, and never mangled", bytes, async (content) => {
    writeFileSync(file, Buffer.from(content));
    await readTextFile(file).then(
      (text) => expect(text).not.toContain("\ufffd"),
      (error) => expect(error.message).toBe("The file is not UTF-8 text."),
    );
  });

  fuzz("give their lines however chunks fall", fc.tuple(texts, fc.nat(40)), async ([end, gap]) => {
    const text = "x".repeat(65_536 - gap) + end;
    writeFileSync(file, text);
    const read = [];
    for await (const line of fileLines(file)) read.push(line);
    const lines = text.split("\n").map((line, at) => ({ line: at + 1, text: line.trim() }));
    expect(read).toEqual(lines.filter((line) => line.text !== ""));
  });

  fuzz("of JSON Lines lose no line", mutatedText(['{"a":[1]}\n\n"b"\n']), (text) => {
    const lines = text.split("\n");
    const sources = unlessRefused(() => parseJsonLines(text, "f"));
    for (const { value, locate } of sources ?? []) {
      expect(value).toEqual(JSON.parse(lines[locate([]).line - 1]));
    }
    if (sources) expect(sources).toHaveLength(lines.filter((line) => line.trim()).length);
  });
});

describe("CSV", () => {
  const rows = fc.array(fc.array(pieces(...'a ,;\t\n"=é'), { minLength: 1, maxLength: 3 }));
  const separators = fc.constantFrom(",", ";", "\t");
  fuzz("comes back under any separator and a title", fc.tuple(rows, separators), ([body, by]) => {
    const table = [["id", "kind"], ...body];
    const written = (cell) => (/[,;\t\n"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
    const text = `Review, May\n\n${table.map((row) => row.map(written).join(by)).join("\n")}`;
    const read = parseCsv(withoutTitle(text, ["kind", "id"]), "f");
    expect(read.map(({ cells }) => cells)).toEqual(table.filter((row) => row.join("").trim()));
    for (const { line, cells } of read) {
      const from = text.split("\n").slice(line - 1);
      expect(from.join("\n").startsWith(cells.map(written).join(by))).toBe(true);
    }
  });

  fuzz("that is damaged loses no letter", mutatedText(['a,b\n"c ""d""", e\n"f\ng",']), (text) => {
    const read = unlessRefused(() => parseCsv(text, "f"))?.flatMap(({ cells }) => cells);
    if (read) expect(read.join("").match(/\w/g)).toEqual(text.match(/\w/g));
  });

  fuzz("that we write has no formula", mutatedText(["=1+1", " @a", "-"], ["=", "＝"]), (text) => {
    const [, { cells }] = parseCsv(
      toCsv([
        [1, 2],
        [text, 0],
      ]).replaceAll("\r\n", "\n"),
      "f",
    );
    expect(cells).toHaveLength(2);
    expect(cells[0]).not.toMatch(/^\s*[=+\-@＝]/);
    expect([revealControls(text), `'${revealControls(text)}`]).toContain(cells[0]);
  });
});

const templates = pieces("{{", "}}", "{", " ", "env.", "a", "PATH", "constructor", "$&", "{{env.");
fuzz("a placeholder that passes is filled from what is known", templates, (text) => {
  const source = { value: text, locate: () => ({ file: "f" }) };
  const names = unlessRefused(() => checkPlaceholders([text], ["a"], source)) ?? [];
  expect(names.filter((name) => !["a", "env.PATH"].includes(name))).toEqual([]);
  const filled = fillPlaceholders(text, () => "{{env.PATH}}");
  expect(filled.includes(process.env.PATH)).toBe(/\{\{ *env\.PATH *\}\}/.test(text));
});

const globs = fc.tuple(
  pieces(..."aB😀\n*"),
  fc.string({ unit: fc.constantFrom(..."Ab😀*?"), maxLength: 7 }),
);
fuzz("a glob matches what its regular expression would", globs, ([text, glob]) => {
  const short = [...text].slice(0, 5).join("");
  const pattern = new RegExp(`^${glob.replaceAll("?", ".").replaceAll("*", ".*")}$`, "isu");
  expect(matchesGlob(short, glob)).toBe(pattern.test(short));
});

describe("outside text", () => {
  const hostile = mutatedText(
    ["![a](http://a.example) <b>x</b> | `c` &lt;", "1. www.a.example", "\x1b]0;a\x07\x9b2J", "```"],
    ["```", "~~~", "\x1b[", "\x85", "\u2066", "https://", "**", "\\"],
  );
  fuzz("is one plain line on a terminal", hostile, (text) => {
    expect(printable(text) + quote(text, 9)).not.toMatch(/[\p{Cc}\u2028\u202e\u2066]/u);
    expect(quote(text, 9).length).toBeLessThanOrEqual(11);
  });

  fuzz("stays in its Markdown cell and fence", hostile, (text) => {
    const html = marked.parse(markdownTable(["a", "b"], [[text, "end"]]));
    expect(html).toMatch(/<tbody><tr>\n<td>[^<]*<\/td>\n<td>end<\/td>\n<\/tr>\n<\/tbody>/);
    const blocks = marked.lexer(`${markdownCode(text, "text")}\n# end`);
    expect(blocks.map(({ type }) => type)).toEqual(["code", "heading"]);
  });

  fuzz("as shell words comes back from the Action's splitter", fc.array(hostile), (texts) => {
    const words = texts.map((text) => text.replaceAll("'", ""));
    expect(wordsOf(words.map(shellWord).join(" "))).toEqual(words);
  });
});

const CONFIG = `// main
{
  tools: { deny: ['exec',], exec: { security: "full", /* on */ ask: "off" } },
  agents: { list: [{ tools: { exec: { mode: "ask" } } }] },
  "gateway": { controlUi: { allowInsecureAuth: true }, auth: { mode: "none", token: 'plum' } },
}`;
const configs = fc.oneof(
  mutatedText([CONFIG], ["//", "/*", "*/", "$include", "mode:1,", "\\\n", "\\u0061", "\u00a0"]),
  mutatedJson([JSON5.parse(CONFIG)]).map((value) => JSON.stringify(value, null, 1)),
);
fuzz("a hardened configuration is hardened as JSON5 reads it, once for all", configs, (text) => {
  writeFileSync(file, text);
  const [change] = unlessRefused(() => planHardening(file))?.changes ?? [];
  if (change === undefined) return;
  const { tools } = JSON5.parse(change.after);
  expect([tools.exec.mode ?? tools.exec.security, tools.elevated.enabled]).toEqual(["deny", false]);
  expect(maskedDiff(change).join("\n")).not.toMatch(/token"?: ['"]plum/);
  writeFileSync(file, change.after);
  expect(planHardening(file).findings).toEqual([]);
});
