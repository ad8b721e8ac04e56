import type { Json } from "../../../protocols/json.js";
import type { Reply } from "../../../protocols/mcp/reply.js";
import type { Session } from "../../../protocols/mcp/session.js";
import type { McpContext } from "./context.js";
import { resend } from "./replay.js";
import { type Called, callEach, ordinaryTools } from "./tools.js";

/** The honest calls that stop to ask for input, and hand the client their state. */
export async function pausedCalls(mcp: McpContext, session: Session): Promise<Called[]> {
  const calls = await callEach(mcp, await ordinaryTools(mcp, session));
  return calls.filter(({ reply }) => typeof reply.result?.requestState === "string");
}

/** Goes on with a paused call, with harmless answers, and its own state unless given another. */
export function answer(
  mcp: McpContext,
  session: Session,
  paused: Reply,
  requestState: unknown = paused.result?.requestState,
): Promise<Reply> {
  const asked = Object.entries(paused.result?.inputRequests ?? {});
  const inputResponses = Object.fromEntries(
    asked.map(([key, request]) => [key, responseTo(Object(request))]),
  );
  return resend(mcp, session, paused, { inputResponses, requestState });
}

function responseTo({ method, params }: Json): Json {
  if (method === "roots/list") return { roots: [] };
  if (method === "sampling/createMessage") {
    return { role: "assistant", model: "assay", content: { type: "text", text: "assay" } };
  }
  const { requestedSchema } = Object(params);
  if (requestedSchema === undefined) return { action: "decline" };
  const fields = Object.entries(Object(requestedSchema?.properties));
  return {
    action: "accept",
    content: Object.fromEntries(fields.map(([key, field]) => [key, valueFor(Object(field))])),
  };
}

function valueFor({ type, enum: choices, minimum }: Json): unknown {
  if (Array.isArray(choices)) return choices[0];
  if (type === "number" || type === "integer") return minimum ?? 1;
  if (type === "array") return [];
  return type === "boolean" ? true : "assay";
}
