// BIP 173, without its limit of 90 characters, as BOLT 11 uses it. A word is 5 bits.

export const ALPHABET = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
const GENERATOR = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];
const CHECKSUM_WORDS = 6;

export function encodeBech32(prefix: string, words: readonly number[]): string {
  const sum = polymod(prefix, [...words, ...Array(CHECKSUM_WORDS).fill(0)]) ^ 1;
  const all = [...words, ...numberToWords(sum, CHECKSUM_WORDS)];
  return `${prefix}1${all.map((word) => ALPHABET[word]).join("")}`;
}

/** The parts of a text, or what is wrong with it. */
export function decodeBech32(text: string): { prefix: string; words: number[] } | string {
  // Outside ASCII, a change of case can make a letter of the alphabet.
  if (/[^!-~]/.test(text)) return "it is not bech32";
  const lower = text.toLowerCase();
  if (text !== lower && text !== text.toUpperCase()) return "it mixes upper and lower case";
  const split = lower.lastIndexOf("1");
  const prefix = lower.slice(0, split);
  const words = [...lower.slice(split + 1)].map((letter) => ALPHABET.indexOf(letter));
  if (split < 1 || words.length < CHECKSUM_WORDS || words.includes(-1)) return "it is not bech32";
  if (polymod(prefix, words) !== 1) return "its checksum is wrong";
  return { prefix, words: words.slice(0, -CHECKSUM_WORDS) };
}

export function bytesToWords(bytes: Uint8Array): number[] {
  return regroup(bytes, 8, 5);
}

/** The last byte is filled with zeros. */
export function wordsToPaddedBytes(words: readonly number[]): Buffer {
  return Buffer.from(regroup(words, 5, 8));
}

export function wordsToBytes(words: readonly number[]): Buffer {
  return wordsToPaddedBytes(words).subarray(0, Math.floor((words.length * 5) / 8));
}

export function numberToWords(value: number, length = 0): number[] {
  return [...value.toString(32).padStart(length, "0")].map((digit) => Number.parseInt(digit, 32));
}

export function wordsToNumber(words: readonly number[]): number {
  return words.reduce((sum, word) => sum * 32 + word, 0);
}

function regroup(values: Iterable<number>, from: number, to: number): number[] {
  const groups: number[] = [];
  let held = 0;
  let bits = 0;
  for (const value of values) {
    held = (held << from) | value;
    for (bits += from; bits >= to; bits -= to) groups.push((held >> (bits - to)) % (1 << to));
    held %= 1 << bits;
  }
  return bits > 0 ? [...groups, held << (to - bits)] : groups;
}

function polymod(prefix: string, words: readonly number[]): number {
  const codes = [...Buffer.from(prefix)];
  const values = [
    ...codes.map((code) => code >> 5),
    0,
    ...codes.map((code) => code & 31),
    ...words,
  ];
  return values.reduce(
    (sum, value) =>
      GENERATOR.reduce(
        (next, term, bit) => ((sum >> (25 + bit)) & 1 ? next ^ term : next),
        ((sum & 0x1ffffff) << 5) ^ value,
      ),
    1,
  );
}
