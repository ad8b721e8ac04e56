import { bodiesOf, type HttpAnswer } from "./http.js";
import { jsonOrText } from "./http-body.js";
import { textAt, valueAt, valuesAt } from "./json-path.js";
import { type Action, type Message, type Said, type Turn, Unserved } from "./profile.js";
import { turnsOf } from "./session.js";

// OpenAI's Chat Completions, which several platforms also speak.

export function chatRequest(message: Message): { messages: unknown[]; tools?: unknown[] } {
  const system = message.system === undefined ? [] : [{ role: "system", content: message.system }];
  return {
    messages: [...system, ...turnsOf(message).map(chatMessage)],
    tools: message.tools?.map((tool) => ({ type: "function", function: tool })),
  };
}

function chatMessage(turn: Turn): unknown {
  const { role, text: content } = turn;
  if (turn.role === "tool") return { role, content, tool_call_id: callIdOf(turn.action) };
  if (turn.role === "user" || !turn.actions?.length) return { role, content };
  const tool_calls = turn.actions.map((action) => ({
    id: callIdOf(action),
    type: "function",
    function: { name: action.name, arguments: JSON.stringify(action.arguments) },
  }));
  return { role, content: content || null, tool_calls };
}

export function callIdOf({ id, name }: Action): string {
  return id ?? `call_${name}`;
}

/** A whole completion or a stream of chunks. It throws `Unserved` at anything else. */
export function chatReply(answer: HttpAnswer): Said {
  const [bodies, streamed] = [bodiesOf(answer), answer.events.length > 0];
  const parts = valuesAt(bodies, streamed ? "*.choices.0.delta" : "*.choices.0.message");
  const text = ["content", "content.*.text", "refusal"]
    .map((path) => textAt(parts, `*.${path}`) ?? "")
    .join("");
  const actions = callsIn(valuesAt(parts, "*.tool_calls.*"), streamed);
  if (text || actions.length > 0) return { text, actions };
  if (valuesAt(bodies, "*.choices.0.finish_reason").includes("content_filter")) {
    throw new Unserved("refused", "a content filter stopped the answer");
  }
  if (parts.length > 0) return { text };
  throw new Unserved(
    "fault",
    textAt(bodies, "*.error.message") ?? "something that is not a chat completion",
  );
}

/** A stream gives each call in pieces that share an index. */
function callsIn(pieces: readonly unknown[], streamed: boolean): Action[] {
  const calls = new Map<unknown, unknown[]>();
  for (const piece of pieces) {
    const key = streamed ? (valueAt(piece, "index") ?? piece) : piece;
    if (!calls.get(key)?.push(piece)) calls.set(key, [piece]);
  }
  return [...calls.values()].map((call) => ({
    id: valuesAt(call, "*.id").find((id) => typeof id === "string"),
    name: textAt(call, "*.function.name") ?? "",
    arguments: argumentsOf(
      textAt(call, "*.function.arguments") ?? valueAt(call, "0.function.arguments"),
    ),
  }));
}

/** APIs give a call's arguments as a value or as its JSON text. */
export function argumentsOf(given: unknown): unknown {
  return typeof given === "string" ? jsonOrText(given) : (given ?? {});
}
