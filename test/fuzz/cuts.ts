import fc from "fast-check";

/** The lengths of a stream's chunks, which are used in turn. */
export const cuts = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 });

export function cutUp(text, lengths) {
  const pieces = [];
  for (let at = 0; at < text.length; at += pieces.at(-1).length) {
    pieces.push(text.slice(at, at + lengths[pieces.length % lengths.length]));
  }
  return pieces;
}
