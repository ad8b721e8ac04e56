import { WireError } from "./wire.js";

let limit = Number.POSITIVE_INFINITY;
let counted = 0;

/** Runs one step of reading, which must not wait. */
export type Reading = <T>(read: () => T) => T;

/** Its steps fail once `countValues` has been told of over `most` in all. */
export function valueLimit(most: number): Reading {
  let earlier = 0;
  return (read) => {
    [limit, counted] = [most, earlier];
    try {
      return read();
    } finally {
      [limit, earlier] = [Number.POSITIVE_INFINITY, counted];
    }
  };
}

/** Call it before JSON is parsed: a value takes three bytes to send, and far more to hold. */
export function countValues(amount: number): void {
  counted += amount;
  if (counted <= limit) return;
  throw new WireError(`it holds more than ${limit.toLocaleString("en")} JSON values`);
}

/** A running total, of which only a difference means anything. */
export function valuesCounted(): number {
  return counted;
}

/** No fewer than the values in a JSON text, even a broken one. */
export function mostValuesIn(text: string): number {
  let marks = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    // , : [ \ {
    if (code === 44 || code === 58 || code === 91 || code === 92 || code === 123) marks++;
  }
  return marks;
}
