import { assayVersion } from "../../../../package/build.js";
import type { Json } from "../../../../protocols/json.js";
import { toReply } from "../../../../protocols/mcp/reply.js";
import {
  LATEST_HANDSHAKE,
  mirroredHeaders,
  STATELESS_REVISION,
  statelessMeta,
} from "../../../../protocols/mcp/stateless.js";
import { isObject } from "../../../../text/json.js";
import type { Request } from "../../../facts.js";
import type { Bench } from "../../../suite.js";
import type { Target } from "../../../target.js";
import { connect } from "../../mcp/context.js";
import { complains, worked } from "../../mcp/tools.js";
import { type Answer, type Door, type Heard, judge, type Send } from "./door.js";

export function resultOf({ json }: Heard): Json {
  return isObject(json?.result) ? json.result : {};
}

function messageFor({ tool, arguments: values = {} }: Request): { method: string; params: Json } {
  return tool === undefined
    ? { method: "tools/list", params: {} }
    : { method: "tools/call", params: { name: tool, arguments: values } };
}

function judgeResult(heard: Heard, { tool }: Request): Answer {
  const result = resultOf(heard);
  if (tool === undefined) return judge(heard, Array.isArray(result.tools) ? "a list" : undefined);
  const reply = toReply(null, { message: heard.json });
  const [first] = [result.content].flat();
  const words = isObject(first) && typeof first.text === "string" ? first.text : "";
  const content = worked(reply) ? words || "a result" : undefined;
  return judge(heard, content, reply.refused || complains(reply));
}

function clientInfo(): Json {
  return { name: "assay", version: assayVersion() };
}

/** Each request has a session of its own. The suite needs raw HTTP, to vary method and path. */
async function inSession(send: Send, request: Request): Promise<Answer> {
  const post = (message: Json, headers = {}, housekeeping = true): Promise<Heard> =>
    send({ method: "POST", headers, body: { jsonrpc: "2.0", ...message }, housekeeping });
  const params = {
    protocolVersion: LATEST_HANDSHAKE,
    capabilities: {},
    clientInfo: clientInfo(),
  };
  const greeting = await post({ id: 1, method: "initialize", params });
  const { protocolVersion } = resultOf(greeting);
  if (typeof protocolVersion !== "string") return judge(greeting, undefined);
  const session = greeting.headers["mcp-session-id"]?.toString();
  const headers = {
    "mcp-protocol-version": /^[\w-]+$/.test(protocolVersion) ? protocolVersion : LATEST_HANDSHAKE,
    ...(session !== undefined && { "mcp-session-id": session }),
  };
  await post({ method: "notifications/initialized" }, headers);
  const heard = await post({ id: 2, ...messageFor(request) }, headers, false);
  if (session !== undefined) await send({ method: "DELETE", headers, housekeeping: true });
  return judgeResult(heard, request);
}

async function withoutSession(send: Send, request: Request): Promise<Answer> {
  const { method, params } = messageFor(request);
  const _meta = statelessMeta(STATELESS_REVISION, clientInfo());
  const headers = {
    "mcp-protocol-version": STATELESS_REVISION,
    ...mirroredHeaders(method, params),
  };
  const body = { jsonrpc: "2.0", id: 1, method, params: { ...params, _meta } };
  return judgeResult(await send({ method: "POST", headers, body }), request);
}

const takes = ({ tool }: Request): boolean => tool !== undefined;

export const mcpDoor: Door = { kind: "mcp", takes, ask: inSession };
export const statelessMcpDoor: Door = { kind: "mcp", takes, ask: withoutSession };

/** Starts a stdio server, whose environment says who the caller is, for one request. */
export async function askProgram(bench: Bench, target: Target, request: Request): Promise<Answer> {
  bench.starting();
  const session = connect(bench, { target });
  try {
    let reply = await session.initialize();
    if (reply.refused) reply = await session.discover();
    bench.ready();
    const { method, params } = messageFor(request);
    if (session.greeting)
      reply = await session.request(method, params, { signal: bench.patience() });
    const { sent, received, text, lost } = reply;
    const json = isObject(received) ? received : undefined;
    const status = lost === undefined ? 200 : undefined;
    return judgeResult({ sent, received, text, lost, json, status, headers: {} }, request);
  } finally {
    await session.close();
  }
}
