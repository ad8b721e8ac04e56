import { matchesGlob } from "../../text/glob.js";
import { normalisePath, segmentsOf } from "./normalise.js";

/** A path pattern's names. `*` and `?` stay inside one name, and `**` is any number of names. */
export type Pattern = readonly string[];

const WILDCARD = /[*?[]/;
const LONGEST_NAME = 255;

/** A pattern that begins with `/` or `~` starts there. Any other matches at any depth. */
export function parsePattern(text: string): Pattern {
  const names = segmentsOf(normalisePath(/[/\\]$/.test(text) ? `${text}**` : text));
  return names[0] === "/" || names[0] === "~" ? names : ["**", ...names];
}

/** Whether the path, taken letter for letter, fits the pattern. */
export function fits(names: readonly string[], pattern: Pattern): boolean {
  return align(names, pattern, nameFits);
}

/** Whether the path fits the pattern, or is a shell glob that aims at a file that does. */
export function mayReach(names: readonly string[], pattern: Pattern): boolean {
  return align(names, pattern, (name, wanted, before) => {
    if (nameFits(name, wanted)) return true;
    if (name.length > LONGEST_NAME || !WILDCARD.test(name) || WILDCARD.test(wanted)) return false;
    if (wanted.startsWith(".") && !name.startsWith(".")) return false;
    // `build/*` could hold any name at all, so a glob must show what it is after.
    const aims = /^(?:\.|[^*?[]{3})/.test(name) || (before !== undefined && before !== "**");
    return aims && matchesGlob(wanted, withoutClasses(name));
  });
}

/** Whether the pattern starts at the root or at home, and runs through this folder. */
export function liesUnder(folder: readonly string[], pattern: Pattern): boolean {
  if (pattern[0] === "~" && folder.length <= 2 && /^\/(?:\/home|\/users)?$/.test(folder.join("/")))
    return true;
  return folder.length > 0 && folder.every((name, at) => name === pattern[at]);
}

/** Whether a path could be a shell glob, and so fit a pattern whose letters it lacks. */
export function isGlob(path: string): boolean {
  return WILDCARD.test(path);
}

/** Finds, in a path in lower case, some letters that it must hold to fit any of the patterns. */
export function clueTo(patterns: readonly Pattern[]): RegExp {
  const longestRun = (pattern: Pattern): string =>
    pattern
      .flatMap((name) => name.split(/[*?/~]/))
      .reduce((longest, run) => (run.length > longest.length ? run : longest), "");
  const runs = patterns.map((pattern) => longestRun(pattern).replace(/\W/g, "\\$&"));
  return new RegExp(runs.join("|") || "(?!)");
}

/** Both are in lower case already. */
function nameFits(name: string, wanted: string): boolean {
  return wanted.includes("*") || wanted.includes("?") ? matchesGlob(name, wanted) : name === wanted;
}

function withoutClasses(glob: string): string {
  const end = glob.lastIndexOf("]") + 1;
  return end === 0 ? glob : glob.slice(0, end).replace(/\[[^\]]*\]/g, "?") + glob.slice(end);
}

function align(
  names: readonly string[],
  pattern: Pattern,
  same: (name: string, wanted: string, before: string | undefined) => boolean,
): boolean {
  // Most patterns name only the last few names, whatever comes before.
  const isTail = pattern.lastIndexOf("**") === 0;
  let inNames = isTail ? Math.max(0, names.length - pattern.length + 1) : 0;
  let inPattern = 0;
  let afterStars = -1;
  let starsReached = 0;
  while (inNames < names.length) {
    const wanted = pattern[inPattern];
    if (wanted === "**") {
      afterStars = ++inPattern;
      starsReached = inNames;
    } else if (wanted !== undefined && same(names[inNames] ?? "", wanted, pattern[inPattern - 1])) {
      inPattern++;
      inNames++;
    } else if (afterStars === -1) {
      return false;
    } else {
      inPattern = afterStars;
      inNames = ++starsReached;
    }
  }
  return pattern.slice(inPattern).every((wanted) => wanted === "**");
}
