import { posix } from "node:path";
import { percentDecoded } from "../../secrets/decodings.js";

const HOME_VARIABLE = /^(?:~[\w.-]*|\$\{?(?:env:)?(?:HOME|USERPROFILE)\}?|%USERPROFILE%)(?=\/|$)/i;
const HOME_FOLDER = /^(?:(?:\/mnt\/[a-z]|\/[a-z])?\/(?:home|users)\/[^/]+|\/root)(?=\/|$)/i;
const SOME_HOME = "/home/user";

/**
 * One spelling for a path: forward slashes, no `.` or inner `..`, no drive, and `~` for anyone's
 * home. A relative path stays relative unless `directory` says where it starts.
 */
export function normalisePath(path: string, directory: string = "."): string {
  const spelt = respelt(path);
  const whole = spelt.startsWith("/") ? spelt : `${respelt(directory)}/${spelt}`;
  const plain = posix.normalize(whole).replace(/(?<=.)\/$/, "");
  return plain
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

function respelt(path: string): string {
  const given = path.trim().split("\0", 1)[0] ?? "";
  const local = /^file:/i.test(given)
    ? percentDecoded(given.replace(/^file:(?:\/\/[^/]*)?/i, ""))
    : given;
  return local
    .normalize("NFC")
    .replaceAll("\\", "/")
    .replace(/^(?:\/\/[?.]\/|\/)?[a-z]:(?=\/)/i, "")
    .replace(/^(?:%APPDATA%|\$(?:env:)?APPDATA)/i, "~/AppData/Roaming")
    .replace(/^\$\{?XDG_CONFIG_HOME\}?/, "~/.config")
    .replace(/^\$PROFILE$/i, "~/profile.ps1")
    .replace(HOME_VARIABLE, SOME_HOME)
    .split("/")
    .map(withoutWindowsTail)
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
