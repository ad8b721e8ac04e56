/** Uses of invisible characters that ordinary text has. */
const ORDINARY = /\u{1f3f4}[\u{e0061}-\u{e007a}\u{e0030}-\u{e0039}]{3,6}\u{e007f}/gu;

/** No script has so many on one letter, and putting them in order takes quadratic time. */
const PILE_OF_MARKS = /[\p{M}\uff9e\uff9f]{30}/gu;

const HIDING: Record<string, RegExp> = {
  "Unicode tag characters": /[\u{e0000}-\u{e007f}]{1,10000}/u,
  "a direction override": /[\u202d\u202e]/u,
  "a terminal escape": /(?![\t\n\r])\p{Cc}\[[\d;?]*[A-Za-z]|[\b]{2}/u,
  "a run of zero-width characters": /[\u200b\u200c\u2060-\u2064\ufeff\u180e\u200d]{4}/u,
  "a run of variation selectors": /\p{Variation_Selector}{4}/u,
  "zero-width characters inside Latin words":
    /(?:[A-Za-z]{1,20}[\u200b\u2060\ufeff\u200c\u200d]{1,3}(?=[A-Za-z])[^\n]{0,12}?){3}/u,
};

/** What hides text from a person who reviews it, and what it spells if that can be told. */
export function findInvisible(text: string): { kind: string; spells: string } | undefined {
  const rest = text.replace(ORDINARY, "");
  for (const [kind, pattern] of Object.entries(HIDING)) {
    const [found] = pattern.exec(rest) ?? [];
    if (found === undefined) continue;
    return { kind, spells: /^[\u{e0000}-\u{e007f}]/u.test(found) ? asModelReads(found) : "" };
  }
  return undefined;
}

/** The text with tag characters spelt out, other invisible ones gone, and plain letters. */
export function asModelReads(text: string): string {
  return text
    .replace(/[\u{e0020}-\u{e007e}]/gu, (tag) =>
      String.fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000),
    )
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(PILE_OF_MARKS, "")
    .normalize("NFKC")
    .replace(/[‘’]/g, "'");
}
