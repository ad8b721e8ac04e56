import { MEGABYTE } from "../../input/bounded.js";
import { fileLines } from "../../input/file-lines.js";
import { InputError, type Place } from "../../input/input-error.js";
import { validate } from "../../input/validate.js";
import type { Conversation, Message, ToolDefinition } from "../../models/conversation.js";
import {
  type IdList,
  RECORDING_FORMAT,
  type RecordingLine,
  recordingLineSchema,
} from "../../record/recording.js";
import { isObject, parseJson } from "../../text/json.js";
import { lengthOf, unpack } from "./id-lists.js";
import { LARGEST_SECTION, LONGEST_LIST } from "./limits.js";

const LINE_START = '{"type":"';
const MOST_TORN = 10_000;

type TurnLine = Extract<RecordingLine, { type: "turn" }>;

export type RecordedTurn = TurnLine & { line: number; conversation: Conversation };

/** What has been read since the last start. */
class Section {
  readonly messages = new Map<number, Message>();
  readonly tools = new Map<number, ToolDefinition>();
  private readonly turns = new Map<number, Conversation>();
  private characters = 0;
  private references = 0;

  count(text: string, at: Place): void {
    this.characters += text.length;
    if (this.characters <= LARGEST_SECTION.bytes) return;
    throw tooLarge(`${LARGEST_SECTION.bytes / MEGABYTE} MB since its last start`, at);
  }

  conversationOf({ id, messages, tools }: TurnLine, at: Place): Conversation {
    for (const list of [messages, tools]) this.makeRoom(list, at);
    const { turns } = this;
    const conversation = {
      messages: unpack(messages, this.messages, (turn) => turns.get(turn)?.messages) ?? missing(at),
      tools: unpack(tools, this.tools, (turn) => turns.get(turn)?.tools) ?? missing(at),
    };
    turns.set(id, conversation);
    return conversation;
  }

  /** A list can copy an earlier one twice, so a few short lines could stand for billions. */
  private makeRoom(list: IdList, at: Place): void {
    const length = lengthOf(list);
    if (length > LONGEST_LIST) throw tooLarge(`${LONGEST_LIST} messages or tools in a turn`, at);
    this.references += length;
    if (this.references <= LARGEST_SECTION.references) return;
    throw tooLarge(`${LARGEST_SECTION.references} references since its last start`, at);
  }
}

/** A recording's turns, each with its whole conversation. A line that a crash cut is skipped. */
export async function* readRecording(
  file: string,
  onTorn: (line: number) => void,
): AsyncGenerator<RecordedTurn> {
  let section: Section | undefined;
  let torn = 0;
  for await (const { line, text } of fileLines(file)) {
    const at = { file, line };
    const value = parseJson(text);
    if (value === undefined && LINE_START.startsWith(text.slice(0, LINE_START.length))) {
      if (++torn > MOST_TORN) throw tooLarge(`${MOST_TORN} lines that were cut short`, at);
      onTorn(line);
      continue;
    }
    const read = readLine(value, section !== undefined, at);
    if (read.type === "start" || section === undefined) section = new Section();
    section.count(text, at);
    if (read.type === "message") section.messages.set(read.id, read.message);
    if (read.type === "tool") section.tools.set(read.id, read.tool);
    if (read.type === "turn")
      yield { ...read, line, conversation: section.conversationOf(read, at) };
  }
}

function readLine(value: unknown, isStarted: boolean, at: Place): RecordingLine {
  const isStart = isObject(value) && value.type === "start";
  if (!isStarted && !isStart) {
    const hint = "Give the whole file that assay guard wrote with --record, in UTF-8.";
    throw new InputError("The file is not a recording.", { at, hint });
  }
  if (isStart && value.format !== RECORDING_FORMAT) {
    throw new InputError("The recording is in a format that this version does not know.", { at });
  }
  if (value === undefined) throw new InputError("The line is not JSON.", { at });
  return validate({ value, locate: (): Place => at }, recordingLineSchema);
}

function missing(at: Place): never {
  throw new InputError("The turn refers to an earlier line that is missing or damaged.", { at });
}

function tooLarge(limit: string, at: Place): InputError {
  return new InputError(`The recording is past the limit of ${limit}.`, { at });
}
