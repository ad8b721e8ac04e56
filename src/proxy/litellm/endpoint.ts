// LiteLLM's "generic guardrail API": it asks before and after each model call, and enforces itself.
import { editRequest, readAssistant, readConversation } from "../../models/chat-messages.js";
import type { Conversation } from "../../models/conversation.js";
import {
  isAbsent,
  type Json,
  objectAt,
  objectsAt,
  stringAt,
  WireError,
} from "../../models/wire.js";
import { isObject } from "../../text/json.js";
import { plainBody, readBody, readingOf } from "../body.js";
import type { Exchange } from "../exchange.js";
import { asFailure, Failure } from "../failure.js";
import type { Judgement } from "../judgement.js";
import { parseRequest } from "../request-json/parse.js";

type Answer =
  | { action: "NONE" }
  | { action: "BLOCKED"; blocked_reason: string }
  | { action: "GUARDRAIL_INTERVENED"; texts?: string[]; structured_messages?: unknown };

/** Each text of a reply is judged by itself, against the whole history. */
const MOST_TEXTS = 1000;

const NO_HISTORY =
  "A reply's calls were judged without their request, so secrets and provenance were not traced. " +
  "Have LiteLLM ask this guard in pre_call mode too.";

export async function serveVerdict(exchange: Exchange): Promise<void> {
  const { request, response } = exchange;
  const bytes = await readBody(request, "request");
  let answer = JSON.stringify({ action: "NONE" } satisfies Answer);
  try {
    const plain = await plainBody(bytes, "request", request.headers["content-encoding"]);
    const body = readingOf("request")(() => objectAt(parseRequest(plain), "the body"));
    answer = await judge(exchange, body, plain.length);
  } catch (error) {
    if (exchange.policy.mode === "enforce") throw error;
    exchange.record("forwarded", 200, asFailure(error, "request"));
  }
  response.writeHead(200, { "content-type": "application/json" }).end(answer);
}

/** The answer as JSON. It is made before the entry is logged, in case it can't be. */
async function judge(exchange: Exchange, body: Json, bytes: number): Promise<string> {
  const { service } = exchange;
  const isRequest = body.input_type === "request";
  if (!isRequest && body.input_type !== "response") {
    throw new WireError('input_type is neither "request" nor "response"');
  }
  exchange.facts.model = stringAt(body.model, "model") || undefined;
  const caller = isObject(body.request_data) ? body.request_data.user_api_key_hash : undefined;
  if (typeof caller === "string") exchange.client += ` for ${caller}`;
  const callId = stringAt(body.litellm_call_id, "litellm_call_id");
  const id = JSON.stringify([exchange.client, callId]);

  const texts = textsOf(body);
  // With texts alone, nothing says that they came from anyone but the user.
  const messages =
    body.structured_messages ??
    (isRequest ? texts.map((content) => ({ role: "user", content })) : []);
  const given = readingOf("request")(() => readConversation({ messages, tools: body.tools }));
  const conversation: Conversation = (isRequest ? undefined : service.asked.get(id)) ?? given;
  const judgement = exchange.judge(conversation);
  if (isRequest && callId !== "") service.asked.set(id, conversation, bytes);

  const answer = JSON.stringify(
    await (isRequest ? screen(judgement, body, messages) : judgeReply(judgement, body)),
  );
  const isBlind =
    conversation.messages.length === 0 && judgement.replies.some(({ calls }) => calls.length > 0);
  exchange.record(
    judgement.outcome(),
    200,
    isBlind ? new Failure(200, "request_unknown", NO_HISTORY) : undefined,
  );
  return answer;
}

/** Older versions of LiteLLM take only `texts` back, so an edit is given in both forms. */
async function screen(judgement: Judgement, body: Json, messages: unknown): Promise<Answer> {
  const replacements = await judgement.screenPaced();
  await judgement.learnPaced();
  if (replacements.size === 0) return { action: "NONE" };
  const edited = editRequest({ messages }, replacements).messages;
  const [given, before, after] = [textsOf(body), flatten(messages), flatten(edited)];
  const linesUp =
    before.length === after.length && JSON.stringify(before) === JSON.stringify(given);
  return {
    action: "GUARDRAIL_INTERVENED",
    texts: linesUp ? after : undefined,
    structured_messages: isAbsent(body.structured_messages) ? undefined : edited,
  };
}

/** LiteLLM can't take one call out of a reply, so a block refuses the whole. */
async function judgeReply(judgement: Judgement, body: Json): Promise<Answer> {
  const given = textsOf(body);
  if (given.length > MOST_TEXTS) throw new WireError(`the reply has over ${MOST_TEXTS} texts`);
  const { calls } = readingOf("reply")(() => readAssistant({ tool_calls: body.tool_calls }));
  const edits = await judgement.judgePaced(
    (given.length > 0 ? given : [""]).map((text, place) => ({
      role: "assistant",
      text,
      calls: place === 0 ? calls : [],
    })),
  );
  const notices = edits.flatMap(({ notice }) => notice?.trim() ?? []);
  if (notices.length > 0) return { action: "BLOCKED", blocked_reason: notices.join("\n") };
  if (given.every((text, place) => text === edits[place]?.text)) return { action: "NONE" };
  return { action: "GUARDRAIL_INTERVENED", texts: edits.map(({ text }) => text) };
}

function textsOf({ texts }: Json): string[] {
  if (isAbsent(texts)) return [];
  if (!Array.isArray(texts)) throw new WireError("texts is not a list");
  return texts.map((text) => stringAt(text, "an entry of texts"));
}

/** The texts of messages, as LiteLLM lists them. */
function flatten(messages: unknown): string[] {
  return objectsAt(messages, "structured_messages")
    .flatMap(({ content }) =>
      Array.isArray(content) ? content.map((part) => part?.text) : [content],
    )
    .filter((text) => typeof text === "string");
}
