import {
  appendFileSync,
  closeSync,
  fchmodSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
} from "node:fs";
import { dirname } from "node:path";
import { fileError } from "../../input/file-error.js";
import { InputError } from "../../input/input-error.js";
import { MEGABYTE } from "../../input/text-file.js";
import { type IdList, RECORDING_FORMAT, type RecordingLine } from "../../record/recording.js";
import { hashOf } from "../audit/chain.js";
import { listPacker } from "./id-lists.js";
import type { Turn } from "./turn.js";

const OPENING = `{"type":"start","format":${RECORDING_FORMAT},`;

/** A new start bounds what the writer, and a replay, must hold. */
const MOST_BYTES = 128 * MEGABYTE;
const MOST_REFERENCES = 8_000_000;

type Facts = Pick<Extract<RecordingLine, { type: "turn" }>, "own_files" | "verdicts" | "exact">;

export interface RecordingWriter {
  write(turn: Turn, facts: Facts): void;
  close(): void;
}

/** What has been written since the last start. */
class Section {
  bytes = 0;
  references = 0;
  private turns = 0;
  private readonly ids = new Map<string, number>();
  private readonly packers = { message: listPacker(), tool: listPacker() };

  linesOf({ conversation, ...turn }: Turn, facts: Facts): string[] {
    const time = new Date().toISOString();
    const id = this.turns++;
    const lines = id === 0 ? [`${OPENING}"time":"${time}"}`] : [];
    const listOf = (type: "message" | "tool", parts: readonly object[]): IdList => {
      const ids = parts.map((part) => {
        const text = JSON.stringify(part);
        const digest = hashOf(type + text);
        const known = this.ids.get(digest);
        if (known !== undefined) return known;
        lines.push(`{"type":"${type}","id":${this.ids.size},"${type}":${text}}`);
        return this.ids.set(digest, this.ids.size).size - 1;
      });
      this.references += ids.length;
      return this.packers[type](ids, id);
    };
    const messages = listOf("message", conversation.messages);
    const tools = listOf("tool", conversation.tools);
    return [
      ...lines,
      JSON.stringify({ type: "turn", id, time, messages, tools, ...turn, ...facts }),
    ];
  }
}

/** Opens a recording, to add to it. Only its owner may read it. */
export function openRecording(path: string): RecordingWriter {
  const file = open(path);
  let section = new Section();
  let size = -1;
  return {
    write(turn, facts): void {
      const now = fstatSync(file);
      // After a failed write, or a file that was emptied, earlier lines can't be relied on.
      const isLost = size < 0 || (now.isFile() && now.size !== size);
      const isFull = section.bytes > MOST_BYTES || section.references > MOST_REFERENCES;
      if (isLost || isFull) section = new Section();
      size = -1;
      const isTorn = isLost && now.size > 0 && read(file, now.size - 1, 1) !== "\n";
      const bytes = Buffer.from(
        `${isTorn ? "\n" : ""}${section.linesOf(turn, facts).join("\n")}\n`,
      );
      appendFileSync(file, bytes);
      section.bytes += bytes.length;
      size = now.size + bytes.length;
    },
    close: (): void => closeSync(file),
  };
}

function open(path: string): number {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const file = openSync(path, "a+", 0o600);
    if (!fstatSync(file).isFile()) return file;
    if (OPENING.startsWith(read(file, 0, OPENING.length))) {
      fchmodSync(file, 0o600);
      return file;
    }
    closeSync(file);
  } catch (error) {
    throw fileError("write the recording", path, error);
  }
  throw new InputError("The file is not a recording, so the guard won't add to it.", {
    at: { file: path },
    hint: "Give --record a new file.",
  });
}

function read(file: number, position: number, length: number): string {
  const bytes = Buffer.alloc(length);
  return bytes.toString("utf8", 0, readSync(file, bytes, 0, length, position));
}
