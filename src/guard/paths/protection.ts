import { posix } from "node:path";
import { contentCache } from "../cache.js";
import type { Policy } from "../policy.js";
import { PATH_GROUPS, type PathGroup } from "./catalogue.js";
import { isRelative, mayBeSame, normalisePath, segmentsOf } from "./normalise.js";
import {
  clueTo,
  fits,
  isGlob,
  liesUnder,
  mayReach,
  type Pattern,
  parsePattern,
} from "./pattern.js";

/** What a policy says of normalised paths. With `tree`, what lies under the path counts too. */
export interface Protection {
  isOwnFile(path: string, tree: boolean): boolean;
  groupOf(path: string, tree: boolean): PathGroup | undefined;
  isSecret(path: string): boolean;
  isAllowed(path: string): boolean;
}

const PATHS_KEPT = 4 * 1024 * 1024;

const protections = new WeakMap<Policy, Protection>();

export function protectionOf(policy: Policy): Protection {
  const protection = protections.get(policy) ?? buildProtection(policy);
  protections.set(policy, protection);
  return protection;
}

function buildProtection({ paths, ownFiles }: Policy): Protection {
  const allowed = paths.allow.map(parsePattern);
  const own = ownFiles.map((file) => normalisePath(file));
  const withContents = (texts: readonly string[]): Pattern[] =>
    texts.flatMap((text) => [text, `${text}/`]).map(parsePattern);
  const usersOwn = withContents(paths.protect);
  const secret = withContents(paths.secret);
  const groups: PathGroup[] = [
    { what: "protected by the policy", secret: true, patterns: usersOwn, except: [] },
    ...PATH_GROUPS,
    {
      what: "read-only by the policy",
      secret: false,
      patterns: withContents(paths.read_only),
      except: [],
    },
  ];

  const clued = groups.map((group) => ({ group, clue: clueTo(group.patterns) }));

  const groupOf = (path: string, tree: boolean): PathGroup | undefined => {
    const lower = path.toLowerCase();
    const mayBeAny = isGlob(path) || (tree && !isRelative(path));
    const candidates = mayBeAny ? clued : clued.filter(({ clue }) => clue.test(lower));
    if (candidates.length === 0) return undefined;
    const names = segmentsOf(path);
    const isExcepted = (pattern: Pattern): boolean => fits(names, pattern);
    if (allowed.some(isExcepted)) return undefined;
    const readings = readingsOf(names);
    const folder = tree ? folderOf(names) : [];
    const reaches = (pattern: Pattern): boolean =>
      readings.some((reading) => mayReach(reading, pattern)) || liesUnder(folder, pattern);
    return candidates.find(
      ({ group }) => group.patterns.some(reaches) && !group.except.some(isExcepted),
    )?.group;
  };

  const isListedSecret = (names: readonly string[]): boolean =>
    secret.some((pattern) => mayReach(names, pattern)) &&
    !allowed.some((pattern) => fits(names, pattern));

  // Every request asks again about each path in its history.
  const secrecy = contentCache<boolean>(PATHS_KEPT);
  return {
    groupOf,
    isAllowed: (path) => allowed.some((pattern) => fits(segmentsOf(path), pattern)),
    isOwnFile: (path, tree) => own.some((file) => reachesFile(path, file, tree)),
    isSecret: (path) =>
      secrecy(
        path,
        () => groupOf(path, false)?.secret === true || isListedSecret(segmentsOf(path)),
      ),
  };
}

/** Enough of `../` reaches the root or home from anywhere. */
function readingsOf(names: readonly string[]): (readonly string[])[] {
  if (names[0] !== "..") return [names];
  const rest = names.filter((name) => name !== "..");
  return [names, ["/", ...rest], ["~", ...rest]];
}

function reachesFile(path: string, file: string, tree: boolean): boolean {
  const names = segmentsOf(path);
  const pattern = segmentsOf(file);
  const tail = isRelative(path) ? ["**", ...pattern.slice(-names.length)] : pattern;
  if (mayBeSame(path, file) || mayReach(names, tail)) return true;
  return tree && (liesUnder(folderOf(names), pattern) || mayBeSame(path, posix.dirname(file)));
}

/** `folder/*` is as good as the folder. */
function folderOf(names: readonly string[]): readonly string[] {
  return names.at(-1) === "*" ? names.slice(0, -1) : names;
}
