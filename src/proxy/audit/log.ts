import { appendFileSync, closeSync, fstatSync } from "node:fs";
import { MEGABYTE } from "../../input/bounded.js";
import { InputError } from "../../input/input-error.js";
import { AUDIT_FORMAT, type AuditEntry } from "../../record/audit.js";
import { sha256 } from "../../text/digest.js";
import { isObject, parseJson } from "../../text/json.js";
import { beginsAsLine } from "./chain.js";
import { openOwnFile, textAt } from "./own-file.js";

const FIRST_WINDOW = 64 * 1024;
const LAST_WINDOW = 64 * MEGABYTE;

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
  const file = openOwnFile(path, "the audit log");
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
      const hash = sha256(text);
      const line = Buffer.from(`${tail.torn ? "\n" : ""}${text.slice(0, -1)},"hash":"${hash}"}\n`);
      appendFileSync(file, line);
      tail = { size: tail.size + line.length, hash, torn: false };
    },
    close: (): void => closeSync(file),
  };
}

function readTail(file: number, path: string): Tail {
  const { size } = fstatSync(file);
  if (size === 0) return { size, hash: null, torn: false };
  const refusal = (message: string): InputError =>
    new InputError(message, { at: { file: path }, hint: "Give --audit a new file." });

  for (let window = FIRST_WINDOW; window <= LAST_WINDOW; window *= 4) {
    const isWhole = window >= size;
    const end = textAt(file, Math.max(0, size - window), Math.min(window, size));
    const torn = !end.endsWith("\n");
    for (const line of linesFromLast(end, isWhole)) {
      const entry = parseJson(line);
      if (isObject(entry) && typeof entry.hash === "string" && "prev" in entry) {
        if (entry.format === AUDIT_FORMAT) return { size, hash: entry.hash, torn };
        throw refusal("The audit log is in a format that this version does not know.");
      }
      const isTorn = entry === undefined && beginsAsLine(line);
      if (!isTorn) throw refusal("The file is not an audit log, so the guard won't add to it.");
    }
    if (isWhole) return { size, hash: null, torn };
  }
  const limit = `${LAST_WINDOW / MEGABYTE} MB`;
  throw refusal(`The file's last ${limit} hold no whole entry, so the guard won't add to it.`);
}

/** Trimmed, and less the blank ones. Unless the text is the whole file, its first is only a part. */
function* linesFromLast(text: string, isWhole: boolean): Generator<string> {
  for (let rest = text.trimEnd(); rest !== ""; ) {
    const start = rest.lastIndexOf("\n") + 1;
    if (start > 0 || isWhole) yield rest.slice(start).trim();
    rest = rest.slice(0, start).trimEnd();
  }
}
