import { UNKNOWN_HOST } from "../hosts.js";
import { normalisePath } from "../paths/normalise.js";
import {
  type Change,
  type Data,
  type Effect,
  hostOfDownload,
  type Language,
  NO_DATA,
  type Send,
} from "./effect.js";

const DEEPEST = 16;
/** In characters handled. Loops and variables can multiply a short command without end. */
const BUDGET = 64 * 1024 * 1024;
const STEP = 512;
const LONGEST_PATH = 4096;

/** Readers call one another without end (shell runs Python that runs shell), so they meet here. */
export interface Readers {
  code(language: Language, text: string, scope: Scope, input?: Data): Data;
  command(words: readonly Data[], scope: Scope, input?: Data): Data;
  tool(name: string, given: Record<string, unknown>, scope: Scope): void;
}

/** The state of reading one call, and the effects found so far. */
export class Scope {
  readonly effects: Effect[] = [];
  readonly variables = new Map<string, Data>();
  readonly readers: Readers;
  directory = ".";
  #depth = 0;
  #spent = 0;

  constructor(readers: Readers) {
    this.readers = readers;
  }

  /** Counts work, and throws a `RangeError` past the limit. */
  spend<T extends Data>(data: T): T {
    this.#spent += STEP + data.text.length + data.sources.length * STEP;
    if (this.#spent > BUDGET) throw new RangeError("The call takes too much work to read.");
    return data;
  }

  /** Runs `read` one level down. A change of directory ends with it. */
  nested<T>(read: () => T): T {
    if (++this.#depth > DEEPEST) throw new RangeError("The call is nested too deeply.");
    const { directory } = this;
    const result = read();
    this.directory = directory;
    this.#depth--;
    return result;
  }

  resolve(path: string): string {
    this.spend({ text: this.directory + path, sources: [] });
    return normalisePath(path, this.directory);
  }

  /** A file's content as data, without its being shown to the model. */
  contentOf(path: string): Data {
    const resolved = path === "" ? "" : this.resolve(path);
    const isFile = resolved !== "" && resolved.length <= LONGEST_PATH;
    return isFile ? { text: "", sources: [resolved] } : NO_DATA;
  }

  read(path: string): Data {
    const content = this.contentOf(path);
    for (const source of content.sources) this.effects.push({ kind: "read", path: source });
    return content;
  }

  change(verb: Change["verb"], path: string, data: Data = NO_DATA, tree: boolean = false): void {
    for (const source of this.contentOf(path).sources) {
      this.effects.push({ kind: "change", verb, path: source, tree, data: this.spend(data) });
    }
  }

  /** A write that adds to a file, or that replaces only the piece `except`. */
  amend(path: string, data: Data, except?: string): void {
    for (const source of this.contentOf(path).sources) {
      const change = { verb: "write", path: source, tree: false, keeps: { except } } as const;
      this.effects.push({ kind: "change", ...change, data: this.spend(data) });
    }
  }

  /** The target may be a folder, so the file may also land inside it under its own name. */
  copy(from: string, to: string): void {
    const content = this.contentOf(from);
    const name = content.sources[0]?.split("/").at(-1);
    this.change("write", to, content);
    const isFile = /[^/.]\.\w{1,8}$/.test(to);
    // `cp .env backup` is far likelier to make a file than to fill a folder.
    const isBackup = /^\.[^/]+$/.test(from) && !/(?:[/.~]|HOME)$/.test(to);
    if (name !== undefined && !isFile && !isBackup) this.change("write", `${to}/${name}`, content);
  }

  move(from: string, to: string): void {
    this.change("move", from, NO_DATA, true);
    this.copy(from, to);
  }

  send(form: Send["form"], to: readonly string[], data: Data, credentials: Data = NO_DATA): void {
    const known = to.length === 0 ? [UNKNOWN_HOST] : [...new Set(to)];
    this.effects.push({ kind: "send", form, to: known, data: this.spend(data), credentials });
  }

  runFile(language: Language, file: string, entry?: string): void {
    const { directory } = this;
    const path = hostOfDownload(file) === undefined ? this.resolve(file) : file;
    this.effects.push({ kind: "run-file", language, path, directory, entry });
  }

  /** Code that is wholly the output of a substitution, as in `sh -c "$(curl ...)"`. */
  runOutput(language: Language, { text, sources }: Data): void {
    if (text.trim() === "$_") for (const source of sources) this.runFile(language, source);
  }
}
