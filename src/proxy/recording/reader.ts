import { fileLines } from "../../input/file-lines.js";
import { InputError, type Place } from "../../input/input-error.js";
import { validate } from "../../input/validate.js";
import type { Conversation, Message, ToolDefinition } from "../../models/conversation.js";
import {
  RECORDING_FORMAT,
  type RecordingLine,
  recordingLineSchema,
} from "../../record/recording.js";
import { isObject, parseJson } from "../../text/json.js";
import { unpack } from "./id-lists.js";

const LINE_START = '{"type":"';

export type RecordedTurn = Extract<RecordingLine, { type: "turn" }> & {
  line: number;
  conversation: Conversation;
};

/** A recording's turns, each with its whole conversation. A line that a crash cut is skipped. */
export async function* readRecording(
  file: string,
  onTorn: (line: number) => void,
): AsyncGenerator<RecordedTurn> {
  const messages = new Map<number, Message>();
  const tools = new Map<number, ToolDefinition>();
  const turns = new Map<number, Conversation>();
  let isStarted = false;
  for await (const { line, text } of fileLines(file)) {
    const at = { file, line };
    const value = parseJson(text);
    if (value === undefined && LINE_START.startsWith(text.slice(0, LINE_START.length))) {
      onTorn(line);
      continue;
    }
    const read = readLine(value, isStarted, at);
    isStarted = true;
    if (read.type === "start") for (const known of [messages, tools, turns]) known.clear();
    else if (read.type === "message") messages.set(read.id, read.message);
    else if (read.type === "tool") tools.set(read.id, read.tool);
    else {
      const conversation = {
        messages: unpack(read.messages, messages, (id) => turns.get(id)?.messages) ?? missing(at),
        tools: unpack(read.tools, tools, (id) => turns.get(id)?.tools) ?? missing(at),
      };
      turns.set(read.id, conversation);
      yield { ...read, line, conversation };
    }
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
