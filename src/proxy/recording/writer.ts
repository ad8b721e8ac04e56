import { appendFileSync, closeSync, fchmodSync, fstatSync } from "node:fs";
import { fileError } from "../../input/file-error.js";
import { InputError } from "../../input/input-error.js";
import { type IdList, RECORDING_FORMAT, type RecordingLine } from "../../record/recording.js";
import { sha256 } from "../../text/digest.js";
import { openOwnFile, textAt } from "../audit/own-file.js";
import { listPacker } from "./id-lists.js";
import { FULL_SECTION, LONGEST_LIST } from "./limits.js";
import type { Turn } from "./turn.js";

const OPENING = `{"type":"start","format":${RECORDING_FORMAT},`;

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
        const digest = sha256(type + text);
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
      const { messages, tools } = turn.conversation;
      if (Math.max(messages.length, tools.length) > LONGEST_LIST) {
        throw new Error(`it has over ${LONGEST_LIST} messages or tools`);
      }
      const now = fstatSync(file);
      // After a failed write, or a file that was emptied, earlier lines can't be relied on.
      const isLost = size < 0 || (now.isFile() && now.size !== size);
      const isFull =
        section.bytes > FULL_SECTION.bytes || section.references > FULL_SECTION.references;
      if (isLost || isFull) section = new Section();
      size = -1;
      const isTorn = isLost && now.size > 0 && textAt(file, now.size - 1, 1) !== "\n";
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
  const file = openOwnFile(path, "the recording");
  try {
    if (!fstatSync(file).isFile()) return file;
    if (OPENING.startsWith(textAt(file, 0, OPENING.length))) {
      fchmodSync(file, 0o600);
      return file;
    }
  } catch (error) {
    closeSync(file);
    throw fileError("write the recording", path, error);
  }
  closeSync(file);
  throw new InputError("The file is not a recording, so the guard won't add to it.", {
    at: { file: path },
    hint: "Give --record a new file.",
  });
}
