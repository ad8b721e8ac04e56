import type { ToolCall, ToolDefinition } from "../../models/conversation.js";
import { isAbsent, type Json, objectAt, stringAt, WireError } from "../../models/wire.js";
import { isObject, stringsIn } from "../../text/json.js";
import { foldName } from "./frame.js";

/** The call that a client's message makes, if any. Reading a resource counts as one. */
export function callIn({ method, params }: Json, id: string): ToolCall | undefined {
  const kind = typeof method === "string" ? foldName(method) : undefined;
  if (kind !== "tools/call" && kind !== "resources/read") return undefined;
  const { name, arguments: given, uri } = objectAt(params, "params");
  if (kind === "resources/read") {
    const target = stringAt(uri, "params.uri");
    return {
      id,
      name: "read_resource",
      arguments: /^https?:/i.test(target) ? { url: target } : { path: target },
    };
  }
  if (typeof name !== "string") throw new WireError("params.name is not a string");
  return { id, name, arguments: isAbsent(given) ? {} : objectAt(given, "params.arguments") };
}

/** The tools that a result lists. */
export function toolsIn({ result }: Json): ToolDefinition[] {
  const listed = isObject(result) && Array.isArray(result.tools) ? result.tools : [];
  return listed.filter(isObject).flatMap(({ name, inputSchema }) => {
    const parameters = isObject(inputSchema) ? inputSchema : {};
    return typeof name === "string" ? { name, description: "", parameters } : [];
  });
}

/** What an answer to a call shows the model. A task's status has the result inside it. */
export function textIn({ result, error }: Json): string {
  if (!isObject(result)) return isObject(error) ? stringsIn(error.message).join("\n") : "";
  const parts = [result.content, result.contents].flat().filter(isObject);
  const texts = parts.map((part) => textOfPart(isObject(part.resource) ? part.resource : part));
  const structured = isAbsent(result.structuredContent)
    ? ""
    : JSON.stringify(result.structuredContent);
  return [...texts, structured, textIn(result)].filter(Boolean).join("\n");
}

/** The task that an answer hands back in place of a result. */
export function taskIn({ result }: Json): unknown {
  if (!isObject(result)) return undefined;
  return isObject(result.task) ? result.task.taskId : result.taskId;
}

/** Servers send a file of a type that they don't know, such as `.env`, as a blob. */
function textOfPart({ text, blob }: Json): string {
  if (typeof text === "string") return text;
  const bytes = Buffer.from(typeof blob === "string" ? blob : "", "base64");
  return bytes.includes(0) ? "" : bytes.toString();
}
