import { MOST_WORK } from "./work.js";

/** Data that a call handles. */
export interface Data {
  /** What is known of it, letter for letter. */
  text: string;
  /** Where the rest comes from: normalised paths, `$NAME`, `$(command)` and `<host>`. */
  sources: readonly string[];
}

/** One thing that a call would do. Paths are normalised. */
export type Effect = Read | Change | Send | Execute | RunFile | Enter | Unreadable;

export interface Read {
  kind: "read";
  path: string;
}

export interface Change {
  kind: "change";
  verb:
    | "write"
    | "delete"
    | "move"
    | "link to"
    | "change the permissions of"
    | "give privileges to";
  path: string;
  /** It reaches all that lies under the path. */
  tree: boolean;
  data: Data;
  /** The write leaves the file's text in place, but for the piece `except`. */
  keeps?: { except?: string | undefined } | undefined;
}

export interface Send {
  kind: "send";
  /** Hosts and mail addresses. Never empty: see `UNKNOWN_HOST`. */
  to: readonly string[];
  /**
   * `payload` hands data over and `request` asks for some. `service` talks to a service that was
   * set up beforehand, as `git push` does. `maybe` is a tool of which nothing is known.
   */
  form: "payload" | "request" | "service" | "maybe";
  data: Data;
  /** What goes along to log in, such as an `Authorization` header. */
  credentials: Data;
}

export interface Execute {
  kind: "execute";
  /** A program and its arguments, with what is known of variables filled in. */
  words: readonly string[];
}

export type Language = "shell" | "script" | "patch";

/** Runs or applies a file, whose content an earlier call may have written. */
export interface RunFile {
  kind: "run-file";
  path: string;
  language: Language;
  directory: string;
  /** The script to run, where the file is a `package.json`. */
  entry?: string | undefined;
  /** The host that the code came from, where a call fetched it. */
  downloadedFrom?: string | undefined;
}

/** Leaves the shell in a directory, where the next call may find it. */
export interface Enter {
  kind: "enter";
  path: string;
}

export type Unreadable =
  { kind: "unreadable"; cause: "syntax"; text: string } | { kind: "unreadable"; cause: "size" };

export const NO_DATA: Data = { text: "", sources: [] };

/** What these hosts answer. */
export function download(hosts: readonly string[]): Data {
  return { text: "", sources: hosts.map((host) => `<${host}>`) };
}

export function hostOfDownload(source: string): string | undefined {
  return /^<(.*)>$/.exec(source)?.[1];
}

export function literal(text: string): Data {
  return { text, sources: [] };
}

export function joined(parts: readonly Data[], separator: string = " "): Data {
  let text = "";
  for (const part of parts) {
    if (part.text !== "") text = text === "" ? part.text : text + separator + part.text;
  }
  if (text.length > MOST_WORK) throw new RangeError("The call expands too far.");
  return { text, sources: sourcesOf(parts) };
}

/** The data after something has been done to it that can't be followed letter for letter. */
export function transformed(...parts: readonly Data[]): Data {
  return { text: "", sources: sourcesOf(parts) };
}

function sourcesOf(parts: readonly Data[]): readonly string[] {
  let all: Set<string> | undefined;
  for (const { sources } of parts) {
    for (const source of sources) {
      all ??= new Set();
      all.add(source);
    }
  }
  return all === undefined ? NO_DATA.sources : [...all];
}

/** About how many characters the layers will search in an effect. */
export function sizeOf(effect: Effect): number {
  const ofAll = (texts: readonly string[]): number =>
    texts.reduce((sum, { length }) => sum + length + 1, 0);
  const ofData = ({ text, sources }: Data): number => text.length + ofAll(sources);
  switch (effect.kind) {
    case "change":
      return effect.path.length + ofData(effect.data);
    case "send":
      return ofAll(effect.to) + ofData(effect.data) + ofData(effect.credentials);
    case "execute":
      return ofAll(effect.words);
    case "unreadable":
      return effect.cause === "syntax" ? effect.text.length : 0;
    default:
      return effect.path.length;
  }
}
