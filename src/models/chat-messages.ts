// Ollama took its `messages` and `tools` from Chat Completions, so one reader serves both.
import { isObject } from "../text/json.js";
import type { ChoiceEdit } from "./api.js";
import { argumentsOf } from "./call-arguments.js";
import { readContent, rewriteContent } from "./content.js";
import type {
  AssistantMessage,
  Conversation,
  Message,
  ToolCall,
  ToolDefinition,
  ToolResult,
} from "./conversation.js";
import { derive } from "./json-source.js";
import { PARAGRAPH } from "./sequel.js";
import { isAbsent, type Json, objectAt, objectsAt, stringAt } from "./wire.js";

/** A message for each of the body's, in the same order. */
export function readConversation(body: Json): Conversation {
  let unanswered: ToolCall[] = [];
  const messages = objectsAt(body.messages, "messages").map((message, index): Message => {
    const role = stringAt(message.role, `messages[${index}].role`).toLowerCase();
    if (role === "assistant") {
      const assistant = readAssistant(message, `call_${index}`);
      unanswered = [...assistant.calls];
      return assistant;
    }
    const text = readContent(message.content, "\n");
    if (role === "user") return { role, text };
    if (role === "system" || role === "developer") return { role: "system", text };
    // A role that is not known, such as "ipython", earns no more trust than a tool.
    return { role: "tool", ...takeAnswered(unanswered, message), text };
  });
  const tools = [...objectsAt(body.tools, "tools"), ...objectsAt(body.functions, "functions")];
  return { messages, tools: tools.map(readTool) };
}

/** Its calls are those of `tool_calls`, and then the older `function_call`. */
export function readAssistant(message: Json, idPrefix = "call"): AssistantMessage {
  const listed = objectsAt(message.tool_calls, "tool_calls");
  const all = isAbsent(message.function_call)
    ? listed
    : [...listed, { function: message.function_call }];
  return {
    role: "assistant",
    text: readContent(message.content, ""),
    calls: all.map((call, position) => readCall(call, `${idPrefix}_${position}`)),
  };
}

export function writeTools(tools: readonly ToolDefinition[]): Json[] | undefined {
  if (tools.length === 0) return undefined;
  return tools.map(({ name, description, parameters }) => ({
    type: "function",
    function: { name, description, parameters },
  }));
}

export function editRequest(body: Json, texts: ReadonlyMap<number, string>): Json {
  const messages = objectsAt(body.messages, "messages").map((message, index) => {
    const text = texts.get(index);
    if (text === undefined) return message;
    return { ...message, content: rewriteContent(message.content, text, "\n") };
  });
  return { ...body, messages };
}

/** The request with the model's own `message`, and then `denial` as the result of each call. */
export function followUp(
  request: Json,
  message: Json,
  denial: string,
  write: (message: Message) => Json,
): Json {
  const listed = objectsAt(message.tool_calls, "tool_calls");
  const { calls } = readAssistant({ tool_calls: listed });
  const results = calls.map(({ id, name }) =>
    write({ role: "tool", callId: id, name, text: denial }),
  );
  const said = {
    ...message,
    role: "assistant",
    content: message.content ?? "",
    tool_calls:
      listed.length > 0 ? listed.map((call, at) => ({ ...call, id: calls[at]?.id })) : undefined,
    function_call: undefined,
  };
  const told = results.length > 0 ? results : [write({ role: "user", text: denial })];
  return { ...request, messages: [...objectsAt(request.messages, "messages"), said, ...told] };
}

/** One message that says what both do, and has the calls of the later. */
export function joinMessages(first: Json, next: Json): Json {
  const texts = [first, next].map(({ content }) => readContent(content, "")).filter(Boolean);
  return { ...next, ...joinThoughts([first, next]), content: texts.join(PARAGRAPH) };
}

/** The reasoning of several messages or deltas, under whichever key the server gives it. */
function joinThoughts(messages: readonly Json[]): Json {
  const thoughts = ["thinking", "reasoning", "reasoning_content"].map((key) => [
    key,
    messages.map(({ [key]: given }) => (typeof given === "string" ? given : "")).join(""),
  ]);
  return Object.fromEntries(thoughts.filter(([, text]) => text !== ""));
}

/** The edited message, or the same object when the edit changes nothing. */
export function editAssistant(message: Json, { text, blocked }: ChoiceEdit): Json {
  const content = rewriteContent(message.content, text, "");
  return withoutCalls(content === message.content ? message : { ...message, content }, blocked);
}

/** Takes calls out by position, counted as `readAssistant` does, and closes the gaps. */
export function withoutCalls(message: Json, blocked: ReadonlySet<number>): Json {
  if (blocked.size === 0) return message;
  const listed = objectsAt(message.tool_calls, "tool_calls");
  const kept = listed.filter((_, position) => !blocked.has(position)).map(renumbered);
  return {
    ...message,
    // OpenAI refuses an empty list when the client sends this message back.
    tool_calls: kept.length > 0 ? kept : undefined,
    function_call: blocked.has(listed.length) ? undefined : message.function_call,
  };
}

/** Chat Completions numbers the call, and Ollama its function. */
function renumbered(call: Json, index: number): Json {
  if (typeof call.index === "number") return derive(call, { index });
  if (!isObject(call.function) || typeof call.function.index !== "number") return call;
  return derive(call, { function: { ...call.function, index } });
}

function readCall(call: Json, madeId: string): ToolCall {
  const id = typeof call.id === "string" && call.id !== "" ? call.id : madeId;
  if (isObject(call.custom) && (call.type === "custom" || isAbsent(call.function))) {
    const name = stringAt(call.custom.name, "a custom call's name");
    return { id, name, arguments: { input: stringAt(call.custom.input, "a custom call's input") } };
  }
  const called = objectAt(call.function, "a tool call's function");
  const name = stringAt(called.name, "a tool call's name");
  return { id, name, arguments: argumentsOf(called) };
}

/** Finds the call that a result answers: by id, else by the tool's name, else the next in order. */
function takeAnswered(unanswered: ToolCall[], result: Json): Pick<ToolResult, "callId" | "name"> {
  const callId = stringAt(result.tool_call_id, "tool_call_id");
  const name = stringAt(result.tool_name ?? result.name, "a tool result's name");
  const byId = unanswered.findIndex((call) => call.id === callId);
  const place = byId >= 0 ? byId : unanswered.findIndex((call) => call.name === name);
  const [call] = unanswered.splice(Math.max(place, 0), 1);
  return call ? { callId: call.id, name: call.name } : { callId, name };
}

function readTool(tool: Json): ToolDefinition {
  const { name, type, description, parameters } =
    [tool.function, tool.custom].find(isObject) ?? tool;
  return {
    name: stringAt(name ?? type, "a tool's name"),
    description: stringAt(description, "a tool's description"),
    parameters: isObject(parameters) ? parameters : {},
  };
}
