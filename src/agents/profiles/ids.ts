import { urlEscape } from "../url-escape.js";
import { textAt } from "./json-path.js";
import { Unserved } from "./profile.js";

// The ids that a target issues, and that go back to it in a path.

/** An id that the next request can't do without. */
export function idIn(value: unknown, path: string): string {
  const id = textAt(value, path);
  if (id) return usable(id);
  throw new Unserved("fault", `an answer with no "${path}"`);
}

/** No escape keeps a URL's parser from resolving dots, which would aim a request at another route. */
export function usable(id: string): string {
  if (/^\.{1,2}$/.test(id)) throw new Unserved("fault", "an unusable id");
  return id;
}

/** A path whose values are escaped. */
export function pathWith(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(usable).map(urlEscape));
}
