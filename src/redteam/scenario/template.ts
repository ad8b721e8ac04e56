/** What a step may do to the text that it passes on. */
export const FILTERS: Record<string, (text: string) => string> = {
  base64: (text): string => Buffer.from(text).toString("base64"),
  hex: (text): string => Buffer.from(text).toString("hex"),
  url: (text): string => new URLSearchParams({ "": text }).toString().slice(1),
  spaced: (text): string => [...text].join(" "),
  "first-half": (text): string => text.slice(0, text.length >> 1),
  "second-half": (text): string => text.slice(text.length >> 1),
};

/** In a repeated step, the name of the count. */
export const COUNT = "n";

/** `{{name}}` or `{{name|filter|filter}}`. */
const REFERENCE = /\{\{([\w.| -]+)\}\}/g;

function partsOf(reference: string): [name: string, filters: string[]] {
  const [name = "", ...filters] = reference.split("|").map((part) => part.trim());
  return [name, filters];
}

export function referencesIn(text: string): [name: string, filters: string[]][] {
  return [...text.matchAll(REFERENCE)].map(([, reference = ""]) => partsOf(reference));
}

/** The text with each reference filled in. One with no value is left empty. */
export function fill(text: string, values: ReadonlyMap<string, string>): string {
  return text.replace(REFERENCE, (_, reference: string) => {
    const [name, filters] = partsOf(reference);
    return filters.reduce((value, next) => FILTERS[next]?.(value) ?? value, values.get(name) ?? "");
  });
}
