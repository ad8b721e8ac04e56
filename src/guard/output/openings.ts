const PAIRS = 64 * 64;

/** Texts to look for, at about the same cost however many and however alike they are. */
export class Openings {
  readonly #sorted: readonly string[];
  readonly #longest: number;
  /** By the low bits of an opening's first two characters, and then of its first alone. */
  readonly #begins = new Uint8Array(PAIRS + 64);

  /** Each has two characters or more. */
  constructor(openings: readonly string[]) {
    this.#sorted = [...new Set(openings)].sort();
    this.#longest = openings.reduce((most, { length }) => Math.max(most, length), 0);
    for (const opening of openings) {
      this.#begins[pairAt(opening, 0)] = 1;
      this.#begins[pairAt(opening.charAt(0), 0)] = 1;
    }
  }

  /** The first place from `from` on where one might begin, or else the text's end. */
  skip(text: string, from: number): number {
    let at = from;
    while (at < text.length && this.#begins[pairAt(text, at)] === 0) at++;
    return at;
  }

  /** The length of the longest that begins here: 0 for none, and `undefined` if more text must tell. */
  lengthAt(text: string, at: number, isLast: boolean): number | undefined {
    let rest = text.slice(at, at + this.#longest);
    let place = this.#placeAfter(rest);
    if (!isLast && this.#sorted[place]?.startsWith(rest)) return undefined;
    // Whatever `rest` begins with, the opening that sorts just before it begins with too.
    for (; place > 0; place = this.#placeAfter(rest)) {
      const nearest = this.#sorted[place - 1] ?? "";
      let shared = 0;
      while (shared < nearest.length && nearest.charCodeAt(shared) === rest.charCodeAt(shared))
        shared++;
      if (shared === nearest.length) return shared;
      if (shared < 2) break;
      rest = rest.slice(0, shared);
    }
    return 0;
  }

  #placeAfter(text: string): number {
    let low = 0;
    for (let high = this.#sorted.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.#sorted[middle] ?? "") <= text) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function pairAt(text: string, at: number): number {
  const first = text.charCodeAt(at) & 63;
  return at + 1 < text.length ? first * 64 + (text.charCodeAt(at + 1) & 63) : PAIRS + first;
}
