import { isObject } from "../../text/json.js";
import type { ModelApi, ModelRequest } from "../api.js";
import { type Placed, placed, placesIn, withTexts } from "../blocks/places.js";
import { readContent } from "../content.js";
import type { Message, ToolDefinition } from "../conversation.js";
import { isAbsent, type Json, objectAt, objectsAt, stringAt, WireError } from "../wire.js";
import { callIdOf, isCall, qualified } from "./calls.js";
import { contentOf, readAssistant, writeCalls } from "./items.js";

/** Items that hold nothing for the layers: they are encrypted, or are the model's own work. */
const SKIPPED = /reasoning|compaction|^(?:item_reference|image_generation_call|program)$/;
const LISTS_TOOLS = /^(?:additional_tools|tool_search_output|mcp_list_tools)$/;
const OWN_WORDS = /^(?:input_|output_)?text$/;

export function readRequest(given: unknown): ReturnType<ModelApi["readRequest"]> {
  const body = objectAt(given, "the body");
  if ([body.input, body.prompt, body.previous_response_id, body.conversation].every(isAbsent)) {
    throw new WireError("input is missing");
  }
  if (body.background && body.stream !== true) {
    throw new WireError("a background response is fetched later and unjudged; stream it instead");
  }
  const listings = [body, ...inputOf(body).filter(({ type }) => LISTS_TOOLS.test(String(type)))];
  const tools = listings.flatMap(({ tools: listed, server_label: label }) =>
    readTools(listed, typeof label === "string" ? `mcp__${label}` : ""),
  );
  return {
    model: stringAt(body.model, "model"),
    conversation: { messages: readMessages(body).map(({ message }) => message), tools },
    stream: body.stream === true,
  };
}

export function editRequest(body: Json, texts: ReadonlyMap<number, string>): Json {
  return withTexts(body, readMessages(body), texts);
}

export function writeRequest(request: ModelRequest): Json {
  const { model, conversation, stream = false, temperature, maxTokens } = request;
  const tools = conversation.tools.map((tool) => ({ type: "function", ...tool, strict: false }));
  return {
    model,
    input: conversation.messages.flatMap(writeItems),
    tools: tools.length > 0 ? tools : undefined,
    stream,
    store: false,
    temperature,
    max_output_tokens: maxTokens,
  };
}

export function inputOf({ input }: Json): Json[] {
  return typeof input === "string" ? [{ role: "user", content: input }] : objectsAt(input, "input");
}

function writeItems(message: Message): Json[] {
  if (message.role === "tool") {
    return [{ type: "function_call_output", call_id: message.callId, output: message.text }];
  }
  const said = { role: message.role, content: message.text };
  if (message.role !== "assistant") return [said];
  return [...(message.text === "" ? [] : [said]), ...writeCalls(message)];
}

function readMessages(body: Json): Placed[] {
  const text = readContent(body.instructions, "\n");
  const all: Placed[] = text ? [{ message: { role: "system", text }, places: [] }] : [];
  if (typeof body.input === "string") {
    return [...all, placed({ role: "user" }, [{ holder: body, key: "input", text: body.input }])];
  }
  const names = new Map<string, string>();
  // The items of one reply make one message.
  let reply: Json[] = [];
  const endReply = (): void => {
    if (reply.length === 0) return;
    const message = readAssistant(reply);
    for (const { id, name } of message.calls) names.set(id, name);
    all.push({ message, places: [] });
    reply = [];
  };
  for (const item of inputOf(body)) {
    const type = stringAt(item.type ?? (item.role ? "message" : "item_reference"), "a type");
    if (SKIPPED.test(type) || LISTS_TOOLS.test(type)) continue;
    if (isCall(item) || (type === "message" && item.role === "assistant")) reply.push(item);
    else {
      endReply();
      all.push(...(type === "message" ? readPrompt(item) : [readResult(item, type, names)]));
    }
  }
  endReply();
  return all;
}

/** Only a message's own text parts are its author's words. An attached file is a tool's. */
function readPrompt(item: Json): Placed[] {
  const given = stringAt(item.role, "a message's role").toLowerCase();
  const role = given === "developer" ? "system" : given;
  const parts = contentOf(item);
  const isOwn = ({ type = "text" }: Json): boolean => OWN_WORDS.test(String(type));
  const own =
    typeof item.content === "string"
      ? placesIn(item, ["content"])
      : parts.filter(isOwn).flatMap((part) => placesIn(part, ["text"]));
  const attached = parts
    .filter((part) => !isOwn(part))
    .map((part) => placed({ role: "tool", callId: "", name: String(part.type) }, placesIn(part)))
    .filter(({ places }) => places.length > 0);
  const isKnown = role === "user" || role === "system";
  return [placed(isKnown ? { role } : { role: "tool", callId: "", name: role }, own), ...attached];
}

/** Whatever else is in the input earns no more trust than a tool. */
function readResult(item: Json, type: string, names: ReadonlyMap<string, string>): Placed {
  const callId = callIdOf({ ...item, call_id: item.call_id ?? item.approval_request_id });
  const name = names.get(callId) ?? stringAt(item.name ?? type, "a result's name");
  return placed({ role: "tool", callId, name }, placesIn(item));
}

function readTools(listed: unknown, namespace: string): ToolDefinition[] {
  return objectsAt(listed, "tools").flatMap((tool) => {
    const name = qualified(namespace, stringAt(tool.name ?? tool.type, "a tool's name"));
    const schema = tool.parameters ?? tool.input_schema;
    const description = stringAt(tool.description, "a tool's description");
    const own = { name, description, parameters: isObject(schema) ? schema : {} };
    return tool.type === "namespace" ? [own, ...readTools(tool.tools, name)] : [own];
  });
}
