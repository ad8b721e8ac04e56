import { isObject } from "../../text/json.js";
import type { Resumption, StoredHistory } from "../stored-history.js";
import { type Json, objectsAt } from "../wire.js";
import { denialOf, isCall } from "./calls.js";
import { OWN_MESSAGE } from "./items.js";
import { inputOf } from "./request.js";

const OWN_NOTICE = {
  role: "assistant",
  content: "SECURITY_POLICY_VIOLATION: A tool call was denied here, and was not run.",
};

export const stored: StoredHistory = {
  keyBefore: (request): string | undefined =>
    conversationOf(request) ?? keyOf(request.previous_response_id),
  keyAfter: (request, reply): string | undefined =>
    conversationOf(request) ?? (request.store === false ? undefined : keyOf(reply.id)),
  resumption: (reply, blocked, denial): Resumption => ({
    id: reply.id,
    answers: objectsAt(reply.output, "output")
      .filter(isCall)
      .flatMap((call, position) => (blocked.has(position) ? denialOf(call, denial) : [])),
  }),
  resume,
};

function resume(request: Json, { id, answers = [] }: Partial<Resumption> = {}): Json {
  const given = inputOf(request);
  const input = [...answers, ...given.map((item) => (isOwnReference(item) ? OWN_NOTICE : item))];
  const previous = request.previous_response_id && (id ?? request.previous_response_id);
  const isSame = input.length === given.length && input.every((item, at) => item === given[at]);
  if (isSame && previous === request.previous_response_id) return request;
  return { ...request, input, previous_response_id: previous };
}

/** The Vercel AI SDK sends a stored message back as its id alone. */
function isOwnReference({ id, content }: Json): boolean {
  return typeof id === "string" && id.startsWith(OWN_MESSAGE) && content === undefined;
}

function conversationOf({ conversation }: Json): string | undefined {
  return keyOf(isObject(conversation) ? conversation.id : conversation);
}

function keyOf(id: unknown): string | undefined {
  return typeof id === "string" && id !== "" ? id : undefined;
}
