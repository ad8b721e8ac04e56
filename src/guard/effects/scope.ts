import { UNKNOWN_HOST } from "../hosts.js";
import { normalisePath } from "../paths/normalise.js";
import { isGlob } from "../paths/pattern.js";
import {
  type Change,
  type Data,
  type Effect,
  hostOfDownload,
  type Language,
  NO_DATA,
  type Send,
  sizeOf,
} from "./effect.js";
import { type Meter, PARSING, STEP } from "./work.js";

export const DEEPEST = 16;
const LONGEST_PATH = 4096;
/** A glob is tried against every protected pattern. */
const GLOB_STEPS = 16;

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
  directory = ".";
  #depth = 0;

  constructor(
    readonly readers: Readers,
    readonly meter: Meter,
  ) {}

  /** Counts one step on this data. */
  spend<T extends Data>(data: T): T {
    this.meter.spend(STEP + data.text.length + data.sources.length * STEP);
    return data;
  }

  /** Counts the mere handing on of data, which is far less than a step. */
  handle<T extends Data>(data: T): T {
    this.meter.spend(data.text.length + (1 + data.sources.length) * (STEP / 16));
    return data;
  }

  note(effect: Effect): void {
    this.meter.carry(sizeOf(effect));
    this.effects.push(effect);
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
    this.meter.spend(STEP + (this.directory.length + path.length) * PARSING);
    const resolved = normalisePath(path, this.directory);
    if (isGlob(resolved)) this.meter.spend(GLOB_STEPS * STEP);
    return resolved;
  }

  /** A file's content as data, without its being shown to the model. */
  contentOf(path: string): Data {
    const resolved = path === "" ? "" : this.resolve(path);
    const isFile = resolved !== "" && resolved.length <= LONGEST_PATH;
    return isFile ? { text: "", sources: [resolved] } : NO_DATA;
  }

  read(path: string): Data {
    const content = this.contentOf(path);
    for (const source of content.sources) this.note({ kind: "read", path: source });
    return content;
  }

  change(verb: Change["verb"], path: string, data: Data = NO_DATA, tree: boolean = false): void {
    for (const source of this.contentOf(path).sources) {
      this.note({ kind: "change", verb, path: source, tree, data: this.spend(data) });
    }
  }

  /** A write that adds to a file, or that replaces only the piece `except`. */
  amend(path: string, data: Data, except?: string): void {
    for (const source of this.contentOf(path).sources) {
      const change = { verb: "write", path: source, tree: false, keeps: { except } } as const;
      this.note({ kind: "change", ...change, data: this.spend(data) });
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
    this.meter.spend(to.length * STEP);
    const known = to.length === 0 ? [UNKNOWN_HOST] : [...new Set(to)];
    this.note({ kind: "send", form, to: known, data: this.spend(data), credentials });
  }

  runFile(language: Language, file: string, entry?: string): void {
    const { directory } = this;
    const path = hostOfDownload(file) === undefined ? this.resolve(file) : file;
    this.note({ kind: "run-file", language, path, directory, entry });
  }

  /** Code that is wholly the output of a substitution, as in `sh -c "$(curl ...)"`. */
  runOutput(language: Language, { text, sources }: Data): void {
    if (text.trim() === "$_") for (const source of sources) this.runFile(language, source);
  }
}
