import { literal } from "./effect.js";
import type { Scope } from "./scope.js";

const ENVELOPE_HEADER = /^\s*\*\*\* (Add File|Update File|Delete File|Move to): *(.+)/;
const RENAME_HEADER = /^(?:rename|copy) (from|to) (.+)/;
const GIT_HEADER = /^diff --git .* "?b\/(.+)/;

export function isPatchEnvelope(text: string): boolean {
  return text.trimStart().startsWith("*** Begin Patch");
}

/** Reads a unified diff, or the `*** Begin Patch` form that `apply_patch` takes. */
export function readPatch(text: string, scope: Scope): void {
  const added = new Map<string, string[]>();
  const created = new Set<string>();
  let current = "";
  let content: string[] = [];
  const open = (path: string): void => {
    current = path;
    content = added.get(path) ?? [];
    added.set(path, content);
  };

  const lines = text.split(/\r?\n/);
  for (const [at, line] of lines.entries()) {
    const [, action, named = ""] = ENVELOPE_HEADER.exec(line) ?? RENAME_HEADER.exec(line) ?? [];
    const before = lines[at - 1] ?? "";
    const inGitHeader = GIT_HEADER.exec(line)?.[1];
    if (action === "Add File") created.add(named);
    if (action === "Delete File") scope.change("delete", named);
    else if (action === "Move to") scope.move(current, named);
    else if (action === "to") scope.copy(pathIn(before.replace(/^\w+ from /, "")), pathIn(named));
    else if (action === "from" && line.startsWith("rename")) scope.change("move", pathIn(named));
    else if (action?.endsWith("File")) open(named);
    else if (inGitHeader !== undefined) open(pathIn(inGitHeader));
    else if (line.startsWith("+++ ") && before.startsWith("--- ")) {
      const [from, to] = [pathIn(before.slice(4)), pathIn(line.slice(4))];
      if (to === "/dev/null") scope.change("delete", from);
      else open(to);
    } else if (line.startsWith("+")) content.push(line.slice(1));
  }
  for (const [path, written] of added) {
    const data = literal(written.join("\n"));
    if (created.has(path)) scope.change("write", path, data);
    else scope.amend(path, data);
  }
}

function pathIn(header: string): string {
  const [path = ""] = header.split("\t", 1);
  return path.replace(/^"|"$/g, "").replace(/^[ab]\//, "");
}
