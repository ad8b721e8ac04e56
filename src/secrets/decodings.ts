import { checkpoint } from "../text/checkpoint.js";
import { type Run, runFinder } from "../text/runs.js";

const DEEPEST = 3;
/** About how many times its length there is to search, once a text has been decoded every way. */
const EXPANSION = 4;

/** Long enough to hold a sentence. */
const longBase64Runs = runFinder(/[A-Za-z\d+/]/, 40);

const BASE64_RUN = /[\w+/-]{8,}/g;
const HEX_RUN = /[\da-f]{12,}/gi;
const CHARACTER_CODES = /(?<!\d)(?:\d{2,3}[ ,.-]{1,2}){7,4096}\d{2,3}/g;
const LINE_BREAK = /\r?\n|\\n/g;
const BYTE_SEPARATOR = /\\x|0x|[\s:,.-]/g;
const READABLE_RUN = /[\t\n\r\x20-\x7e]{6,}/g;

/** The long runs of base64 that stand for plain text, each with its padding. */
export function base64TextsIn(text: string): (Run & { decoded: string })[] {
  return longBase64Runs(text).flatMap(({ start, end }) => {
    const decoded = Buffer.from(text.slice(start, end), "base64").toString("latin1");
    if (/[^\s\x20-\x7e]/.test(decoded)) return [];
    const padding = text.startsWith("==", end) ? 2 : Number(text[end] === "=");
    return { start, end: end + padding, decoded };
  });
}

/** A text, then what can be read out of it through URL, base64, hex and decimal codes, three deep. */
export function decodings(text: string): string[] {
  checkpoint(text.length * EXPANSION);
  const found = [text];
  let latest = [text];
  for (let depth = 0; depth < DEEPEST; depth++) {
    latest = latest
      .flatMap((view) => [
        percentDecoded(view),
        base64Decoded(view),
        hexDecoded(view),
        codesDecoded(view),
      ])
      .filter((view) => view !== "" && !found.includes(view));
    found.push(...latest);
  }
  return found;
}

/** The forms that a value takes inside base64 at each alignment, in hex and in a URL. */
export function encodings(value: string): string[] {
  const bytes = Buffer.from(value);
  const inBase64 = [0, 1, 2].map((skipped) => {
    const rest = bytes.subarray(skipped);
    return rest.subarray(0, rest.length - (rest.length % 3)).toString("base64");
  });
  return [...inBase64, bytes.toString("hex"), encodeURIComponent(bytes.toString())];
}

export function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2}){1,4096}/gi, (run) =>
    Buffer.from(run.replaceAll("%", ""), "hex").toString(),
  );
}

export function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13)),
  );
}

function codesDecoded(text: string): string {
  return (text.match(CHARACTER_CODES) ?? [])
    .map((run) => String.fromCharCode(...run.split(/\D+/).map(Number)))
    .join("\0");
}

function base64Decoded(text: string): string {
  return readable(text.replace(LINE_BREAK, "").match(BASE64_RUN) ?? [], "base64", [0, 1, 2, 3]);
}

function hexDecoded(text: string): string {
  return readable(text.replace(BYTE_SEPARATOR, "").match(HEX_RUN) ?? [], "hex", [0, 1]);
}

/** A run may begin with other text, so each alignment is tried. The wrong ones give noise. */
function readable(runs: readonly string[], encoding: BufferEncoding, offsets: number[]): string {
  return runs
    .flatMap((run) => offsets.map((offset) => Buffer.from(run.slice(offset), encoding)))
    .flatMap((bytes) => bytes.toString("latin1").match(READABLE_RUN) ?? [])
    .join("\0");
}
