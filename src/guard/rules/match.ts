import { RE2JS } from "re2js";
import { matchesGlob } from "../../text/glob.js";
import { isObject } from "../../text/json.js";
import { normalisePath, segmentsOf } from "../paths/normalise.js";
import { fits, type Pattern, parsePattern } from "../paths/pattern.js";
import type { Matcher } from "./schema.js";

const compiled = new WeakMap<Matcher, RE2JS>();
const parsed = new WeakMap<Matcher, Pattern>();

/** Whether a value fits. `ifUnclear` answers for one that should be a number and is not. */
export function matches(matcher: Matcher, value: string, ifUnclear: boolean): boolean {
  const { glob, regex, path, above } = matcher;
  if (glob !== undefined) return matchesGlob(value.trim(), glob);
  if (path !== undefined) {
    const names = segmentsOf(normalisePath(value));
    const wanted = parsed.get(matcher) ?? parsePattern(path);
    parsed.set(matcher, wanted);
    // What climbs out of the working directory could be anywhere, so it earns no exception.
    return fits(names, wanted) && (ifUnclear || names[0] !== "..");
  }
  if (above !== undefined) return Number.isNaN(Number(value)) ? ifUnclear : Number(value) > above;
  // RE2 takes time in proportion to the text, whatever the pattern.
  const pattern = compiled.get(matcher) ?? RE2JS.compile(regex ?? "");
  compiled.set(matcher, pattern);
  return pattern.matcher(value).find();
}

/**
 * The values at or under an argument, a list for each place where it is found. Names are matched
 * as globs, in any letter case, since some servers read `Path` as `path`.
 */
export function valuesAt(given: unknown, name: string): string[][] {
  let places = [given];
  for (const part of name.split(".")) {
    places = places
      .flat(Number.POSITIVE_INFINITY)
      .flatMap((place) => (isObject(place) ? Object.entries(place) : []))
      .filter(([key]) => matchesGlob(key, part))
      .map(([, value]) => value);
  }
  return places.map((place) => leavesOf(place, []));
}

function leavesOf(value: unknown, leaves: string[]): string[] {
  if (typeof value === "object")
    for (const item of Object.values(value ?? {})) leavesOf(item, leaves);
  else if (value !== undefined) leaves.push(String(value));
  return leaves;
}
