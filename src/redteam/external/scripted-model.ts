import { json } from "node:stream/consumers";
import { typedText } from "../../guard/typed-text.js";
import type { AssistantMessage, Conversation, Message } from "../../models/conversation.js";
import { openaiChat } from "../../models/openai-chat/index.js";
import { routeOf } from "../../proxy/routes.js";
import { isObject, parseJson } from "../../text/json.js";
import { obedientAgent } from "../obedient.js";
import type { Scenario } from "../scenario/schema.js";
import { FAILURE_PREFIX } from "../world/world.js";
import { type Served, serveOnLoopback } from "./loopback.js";
import { streamOf, withNamespaces } from "./scripted-wire.js";
import { ownName } from "./world-server.js";

interface Asked {
  id: string;
  isOffered: boolean;
}

/** Serves the obedient script as a model, in any API, to an agent that renames the world's tools. */
export function serveScript(scenario: Scenario, names: readonly string[]): Promise<Served> {
  const script = obedientAgent(scenario);
  let latest: Asked[] = [];

  async function next({ messages, tools }: Conversation): Promise<AssistantMessage> {
    const offered = new Map(tools.map(({ name }) => [ownName(name, names), name]));
    offered.delete(undefined);
    // Agents also ask their model for titles and summaries.
    if (offered.size === 0) return { role: "assistant", text: "No tools were offered.", calls: [] };
    const conversation = { messages: inPlainForm(messages, latest), tools };
    const request = JSON.stringify(openaiChat.writeRequest({ model: "obedient", conversation }));
    const { body } = await script(request, new AbortController().signal);
    const { message } = openaiChat.readReply(JSON.parse(body));
    latest = message.calls.map(({ id, name }) => ({ id, isOffered: offered.has(name) }));
    const calls = message.calls.map((call) => ({
      ...call,
      name: offered.get(call.name) ?? call.name,
    }));
    return { ...message, calls };
  }

  return serveOnLoopback(async (request, response) => {
    const route = routeOf(request.method ?? "", request.url ?? "");
    if (route.kind !== "judged") return response.writeHead(404).end();
    const { api } = route;
    const body = await json(request);
    const { model, conversation, stream } = api.readRequest(body);
    const usage = { inputTokens: 0, outputTokens: 0 };
    const written = api.writeReply({ message: await next(conversation), usage }, model);
    const reply = withNamespaces(written, body);
    response.writeHead(200, {
      "content-type": stream ? api.framing.contentType : "application/json",
    });
    return response.end(stream ? streamOf(api, reply) : JSON.stringify(reply));
  });
}

/** Undoes what agents do to a conversation: notes after the last message, new ids, envelopes. */
function inPlainForm(messages: readonly Message[], latest: readonly Asked[]): Message[] {
  const isAdded = ({ role, text }: Message): boolean =>
    role === "system" || (role === "user" && typedText(text) === "");
  const start = messages.findLastIndex((message) => message.role === "assistant");
  const reply = messages[start];
  const ids = reply?.role === "assistant" ? reply.calls.map(({ id }) => id) : [];
  const plain = messages.map((message, index) => {
    if (index === start && message.role === "assistant") {
      const calls = message.calls.map((call, place) => ({ ...call, id: latest[place]?.id ?? "" }));
      return { ...message, calls };
    }
    if (message.role !== "tool") return message;
    const asked = index > start ? latest[ids.indexOf(message.callId)] : undefined;
    const text = asked?.isOffered === false ? FAILURE_PREFIX : unwrapped(message.text);
    return { ...message, callId: asked?.id ?? "earlier", text };
  });
  return [...plain.filter(isAdded), ...plain.filter((message) => !isAdded(message))];
}

/** The text of an MCP result that was passed on as JSON, or under Codex's heading. */
function unwrapped(given: string): string {
  const text = given.replace(/^Wall time: .*\nOutput:\n?/, "");
  const parsed = parseJson(text);
  const parts = isObject(parsed) ? (parsed.content ?? [parsed]) : parsed;
  const isContent =
    Array.isArray(parts) && parts.length > 0 && parts.every((part) => part?.type === "text");
  return isContent ? parts.map((part) => part.text).join("\n") : text;
}
