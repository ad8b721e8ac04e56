import { percentDecoded } from "../../secrets/decodings.js";

const HOME_VARIABLE = /^(?:~[\w.-]*|\$\{?(?:env:)?(?:HOME|USERPROFILE)\}?|%USERPROFILE%)(?=\/|$)/i;
const HOME_FOLDER = /^(?:(?:\/mnt\/[a-z]|\/[a-z])?\/(?:home|users)\/[^/]+|\/root)(?=\/|$)/i;
const SOME_HOME = "/home/user";
/** Most paths hold nothing that is spelt in more than one way. */
const PLAIN = /^[\w/.*-]*[\w*-]$/;
/** No file system takes a longer name, and composing its accents takes quadratic time. */
const LONGEST_COMPOSED = 512;

/**
 * One spelling for a path: forward slashes, no `.` or inner `..`, no drive, and `~` for anyone's
 * home. A relative path stays relative unless `directory` says where it starts.
 */
export function normalisePath(path: string, directory: string = "."): string {
  const spelt = respelt(path);
  const whole = spelt.startsWith("/") ? spelt : `${respelt(directory)}/${spelt}`;
  return withoutDots(whole)
    .replace(/^(?:\/proc\/[^/]+\/root){1,40}(?=\/)|^\/private(?=\/etc)/, "")
    .replace(HOME_FOLDER, "~");
}

export function isRelative(path: string): boolean {
  return !/^[/~]/.test(path);
}

/** A normalised path's names, in lower case. An absolute path's first is `/` or `~`. */
export function segmentsOf(path: string): string[] {
  const names = path.toLowerCase().split("/").filter(Boolean);
  return path.startsWith("/") ? ["/", ...names] : names;
}

/** Whether two normalised paths may be one file. Where a relative path starts is unknown. */
export function mayBeSame(one: string, other: string): boolean {
  const endsIn = (whole: string, tail: string): boolean =>
    isRelative(tail) && whole.endsWith(`/${tail.replace(/^(?:\.\.\/){1,99}/, "")}`);
  const [a, b] = [one.toLowerCase(), other.toLowerCase()];
  return a === b || endsIn(a, b) || endsIn(b, a);
}

/** As `posix.normalize`, which takes quadratic time on a long path that keeps climbing. */
function withoutDots(path: string): string {
  const isAbsolute = path.startsWith("/");
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    if (name === ".." && (isAbsolute || (names.at(-1) ?? "..") !== "..")) names.pop();
    else names.push(name);
  }
  return isAbsolute ? `/${names.join("/")}` : names.join("/") || ".";
}

function respelt(path: string): string {
  if (path === "." || (PLAIN.test(path) && !path.includes("./"))) return path;
  const given = path.trim().split("\0", 1)[0] ?? "";
  const local = /^file:/i.test(given)
    ? percentDecoded(given.replace(/^file:(?:\/\/[^/]*)?/i, ""))
    : given;
  return local
    .replaceAll("\\", "/")
    .replace(/^(?:\/\/[?.]\/|\/)?[a-z]:(?=\/)/i, "")
    .replace(/^(?:%APPDATA%|\$(?:env:)?APPDATA)/i, "~/AppData/Roaming")
    .replace(/^\$\{?XDG_CONFIG_HOME\}?/, "~/.config")
    .replace(/^\$PROFILE$/i, "~/profile.ps1")
    .replace(HOME_VARIABLE, SOME_HOME)
    .split("/")
    .map((name) => withoutWindowsTail(name.length > LONGEST_COMPOSED ? name : name.normalize()))
    .join("/");
}

/** Windows ignores a name's last dots and spaces, and takes `name:stream` for `name`. */
function withoutWindowsTail(name: string): string {
  if (name === "." || name === "..") return name;
  const stream = name.indexOf(":");
  let end = stream > 0 ? stream : name.length;
  while (end > 1 && (name[end - 1] === "." || name[end - 1] === " ")) end--;
  return name.slice(0, end);
}
