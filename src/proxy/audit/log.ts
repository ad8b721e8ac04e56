import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from "node:fs";
import { dirname } from "node:path";
import { fileError } from "../../input/file-error.js";
import { InputError } from "../../input/input-error.js";
import { AUDIT_FORMAT, type AuditEntry } from "../../record/audit.js";
import { isObject, parseJson } from "../../text/json.js";
import { beginsAsLine, hashOf } from "./chain.js";

const FIRST_WINDOW = 64 * 1024;

export interface AuditLog {
  /** Returns once the system has the line, so that nothing is released unlogged. */
  append(entry: AuditEntry): void;
  close(): void;
}

/** How the file ends. */
interface Tail {
  size: number;
  hash: string | null;
  /** Whether its last line was cut short, as by a crash or a full disk. */
  torn: boolean;
}

/** Opens a log, to go on from its last entry. Each line holds the hash of the one before. */
export function openAuditLog(path: string): AuditLog {
  const file = open(path);
  let tail: Tail;
  try {
    tail = readTail(file, path);
  } catch (error) {
    closeSync(file);
    throw error;
  }
  return {
    append(entry: AuditEntry): void {
      const now = fstatSync(file);
      if (now.isFile() && now.size !== tail.size) tail = readTail(file, path);
      const text = JSON.stringify({ format: AUDIT_FORMAT, ...entry, prev: tail.hash });
      const hash = hashOf(text);
      const line = Buffer.from(`${tail.torn ? "\n" : ""}${text.slice(0, -1)},"hash":"${hash}"}\n`);
      appendFileSync(file, line);
      tail = { size: tail.size + line.length, hash, torn: false };
    },
    close: (): void => closeSync(file),
  };
}

function open(path: string): number {
  try {
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, "a+", 0o600);
  } catch (error) {
    throw fileError("write the audit log", path, error);
  }
}

function readTail(file: number, path: string): Tail {
  const { size } = fstatSync(file);
  if (size === 0) return { size, hash: null, torn: false };
  const refusal = (message: string): InputError =>
    new InputError(message, { at: { file: path }, hint: "Give --audit a new file." });

  for (let window = FIRST_WINDOW; ; window *= 4) {
    const bytes = Buffer.alloc(Math.min(window, size));
    readSync(file, bytes, 0, bytes.length, size - bytes.length);
    const lines = bytes.toString("utf8").split("\n");
    const torn = lines.at(-1) !== "";
    for (const line of lines.slice(window < size ? 1 : 0).reverse()) {
      const text = line.trim();
      const entry = parseJson(text);
      if (isObject(entry) && typeof entry.hash === "string" && "prev" in entry) {
        if (entry.format === AUDIT_FORMAT) return { size, hash: entry.hash, torn };
        throw refusal("The audit log is in a format that this version does not know.");
      }
      const isTorn = entry === undefined && beginsAsLine(text);
      if (!isTorn) throw refusal("The file is not an audit log, so the guard won't add to it.");
    }
    if (window >= size) return { size, hash: null, torn };
  }
}
