import fc from "fast-check";
import { test } from "vitest";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const SEED = Number(process.env.FUZZ_SEED ?? 20261225);

/**
 * A test that `check` holds for every input: 100 seeded ones, and more for as long as
 * `npm run fuzz` allows. `check` fails by throwing or by returning false.
 */
export function fuzz(name, inputs, check) {
  test(name, { timeout: 180_000 + SECONDS * 1000 }, async ({ task }) => {
    const end = Date.now() + SECONDS * 1000;
    const property = fc.asyncProperty(inputs, async (input) => (await check(input)) !== false);
    let batches = 0;
    do {
      await fc.assert(property, { seed: SEED + batches++, numRuns: 100 });
    } while (Date.now() < end);
    task.meta.inputs = batches * 100;
  });
}

const AWKWARD = [
  ..."\"'`\\{}[]()<>,:;=&|$%#*?/.-_ \t\n\r\0\u001b\u2028\ufeff\u202e",
  ...["\r\n", "\ud800", "😀", "é", "İ", "-1", "1e999", "null", "__proto__", "constructor"],
];

/** One of `samples` with up to six cuts, insertions, repeats and splices. `tokens` are the format's own. */
export function mutatedText(samples, tokens = []) {
  const sample = fc.constantFrom(...samples);
  const piece = fc.oneof(
    fc.constantFrom(...AWKWARD, ...tokens),
    fc.constantFrom(...tokens, ""),
    fc.string({ unit: "binary", maxLength: 4 }),
  );
  const edit = fc.record({
    kind: fc.constantFrom("cut", "insert", "replace", "repeat", "splice", "end"),
    place: fc.noBias(fc.nat(1 << 20)),
    length: fc.integer({ min: 1, max: 24 }),
    piece,
    other: sample,
  });
  return fc
    .tuple(sample, fc.array(edit, { maxLength: 6 }))
    .map(([text, edits]) => edits.reduce(editText, text));
}

function editText(text, { kind, place, length, piece, other }) {
  const at = place % (text.length + 1);
  const [before, span, after] = [
    text.slice(0, at),
    text.slice(at, at + length),
    text.slice(at + length),
  ];
  if (kind === "cut") return before + after;
  if (kind === "insert") return before + piece + span + after;
  if (kind === "replace") return before + piece + text.slice(at + 1);
  if (kind === "repeat") return before + span.repeat(length) + after;
  return kind === "splice" ? before + other.slice(place % (other.length + 1)) : before;
}

/** A copy of one of `samples` with up to four of its values removed, replaced or moved. */
export function mutatedJson(samples) {
  const value = fc.oneof(
    fc.constantFrom(null, true, 0, -1, 1.5, 2 ** 53, "", [], {}, [null], [[]], ...AWKWARD),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const edit = fc.record({
    kind: fc.constantFrom("remove", "replace", "replace", "copy", "wrap"),
    place: fc.noBias(fc.nat(1 << 20)),
    from: fc.noBias(fc.nat(1 << 20)),
    value,
  });
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 4 }))
    .map(([sample, edits]) => edits.reduce(editJson, structuredClone(sample)));
}

function editJson(whole, { kind, place, from, value }) {
  const top = [whole];
  const slots = slotsIn(top);
  const [parent, key] = slots[place % slots.length];
  const [source, sourceKey] = slots[from % slots.length];
  if (kind === "replace") parent[key] = structuredClone(value);
  else if (kind === "copy") parent[key] = structuredClone(source[sourceKey]);
  else if (kind === "wrap") parent[key] = [parent[key]];
  else if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else delete parent[key];
  return top[0] ?? null;
}

function slotsIn(parent) {
  if (typeof parent !== "object" || parent === null) return [];
  return Object.keys(parent).flatMap((key) => [[parent, key], ...slotsIn(parent[key])]);
}
