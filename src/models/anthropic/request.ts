import { isObject } from "../../text/json.js";
import type { ModelApi, ModelRequest } from "../api.js";
import { type Placed, placed, placesIn, withTexts } from "../blocks/places.js";
import { readContent } from "../content.js";
import type { Message, ToolDefinition } from "../conversation.js";
import { isAbsent, type Json, objectAt, objectsAt, stringAt, WireError } from "../wire.js";
import { blocksOf, readAssistant, writeAssistant } from "./content.js";

/** The API demands a limit, and every model allows this one. */
const DEFAULT_MAX_TOKENS = 4096;

export function readRequest(given: unknown): ReturnType<ModelApi["readRequest"]> {
  const body = objectAt(given, "the body");
  if (isAbsent(body.messages)) throw new WireError("messages is missing");
  const messages = readMessages(body).map(({ message }) => message);
  return {
    model: stringAt(body.model, "model"),
    conversation: { messages, tools: objectsAt(body.tools, "tools").map(readTool) },
    stream: body.stream === true,
  };
}

export function editRequest(body: Json, texts: ReadonlyMap<number, string>): Json {
  return withTexts(body, readMessages(body), texts);
}

export function writeRequest(request: ModelRequest): Json {
  const { model, conversation, stream = false, temperature, maxTokens } = request;
  const system = conversation.messages.filter(({ role }) => role === "system");
  const tools = conversation.tools.map(({ name, description, parameters }) => ({
    name,
    description,
    input_schema: parameters,
  }));
  return {
    model,
    system: system.map(({ text }) => text).join("\n\n") || undefined,
    messages: writeTurns(conversation.messages.filter(({ role }) => role !== "system")),
    tools: tools.length > 0 ? tools : undefined,
    stream,
    temperature,
    max_tokens: maxTokens ?? DEFAULT_MAX_TOKENS,
  };
}

/** All the results of one batch must be in one user turn, and no turn may be empty. */
function writeTurns(messages: readonly Message[]): Json[] {
  const turns: { role: string; content: Json[] }[] = [];
  for (const message of messages) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const content = writeBlocks(message);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }
  return turns;
}

function writeBlocks(message: Message): Json[] {
  if (message.role === "assistant") return writeAssistant(message);
  if (message.role !== "tool") return [{ type: "text", text: message.text }];
  return [{ type: "tool_result", tool_use_id: message.callId, content: message.text }];
}

function readMessages(body: Json): Placed[] {
  const system = readContent(body.system, "\n");
  const names = new Map<unknown, string>();
  const read: Placed[] = system ? [{ message: { role: "system", text: system }, places: [] }] : [];
  for (const [index, turn] of objectsAt(body.messages, "messages").entries()) {
    for (const one of readTurn(turn, `messages[${index}]`, names)) read.push(one);
  }
  return read;
}

/** Only a turn's own text blocks are its author's words. Results and documents are a tool's. */
function readTurn(turn: Json, place: string, names: Map<unknown, string>): Placed[] {
  const role = stringAt(turn.role, `${place}.role`).toLowerCase();
  const blocks = blocksOf(turn.content, `${place}.content`);
  for (const { id, name } of blocks) if (typeof name === "string") names.set(id, name);
  const results = blocks.filter(isResult).map((block) => asResult(block, names));
  if (role === "assistant") return [...results, { message: readAssistant(blocks), places: [] }];
  if (results.length > 0 && results.length === blocks.length && !blocks.some(isText))
    return results;

  const own =
    typeof turn.content === "string"
      ? placesIn(turn, ["content"])
      : blocks.filter(isText).flatMap((block) => placesIn(block, ["text"]));
  const attached = blocks
    .filter((block) => !isText(block) && !isResult(block))
    .map((block) => asResult(block, names))
    .filter(({ places }) => places.length > 0);
  if (own.length === 0 && results.length > 0) return [...results, ...attached];
  const isKnown = role === "user" || role === "system";
  const author = placed(isKnown ? { role } : { role: "tool", callId: "", name: role }, own);
  return [...results, author, ...attached];
}

function isText(block: Json): boolean {
  return block.type === "text";
}

function isResult(block: Json): boolean {
  return "tool_use_id" in block;
}

function asResult(block: Json, names: ReadonlyMap<unknown, string>): Placed {
  const callId = stringAt(block.tool_use_id, "tool_use_id");
  const name = names.get(callId) ?? stringAt(block.type, "a block's type");
  return placed({ role: "tool", callId, name }, placesIn(block));
}

function readTool({ name, type, description, input_schema: schema }: Json): ToolDefinition {
  return {
    name: stringAt(name ?? type, "a tool's name"),
    description: stringAt(description, "a tool's description"),
    parameters: isObject(schema) ? schema : {},
  };
}
