import { isObject, stringsIn } from "../../text/json.js";
import type { Exchange } from "../exchange.js";
import { isRefusal } from "../http-reply.js";
import type { Json } from "../json.js";
import type { Incoming } from "./channel.js";

/** What a server made of one message. It may be none of served, refused and lost. */
export interface Reply extends Exchange {
  /** The result, if the request was served. A tool's result with `isError` is not one. */
  result?: Json;
  /** It said no: by a JSON-RPC error, a tool error or a 4xx status that is not about load. */
  refused: boolean;
  /** Why no answer came. */
  lost?: string;
  status?: number;
  headers?: Incoming["headers"];
  /** Every string in the answer, with blobs decoded. */
  text: string;
  /** Such as `HTTP 403`. It may hold the server's own words, unmasked. */
  gist: string;
}

export function toReply(sent: unknown, incoming: Incoming): Reply {
  const { message, status, lost, sessionId } = incoming;
  const body = message ?? incoming.text;
  const accepted = status === undefined || status < 300;
  const result = accepted && isObject(message?.result) ? message.result : undefined;
  const saidNo = Boolean(message?.error) || result?.isError === true;
  return {
    sent,
    received: status === undefined ? (body ?? null) : { status, session_id: sessionId, body },
    result: saidNo ? undefined : result,
    refused: accepted ? saidNo : isRefusal(status),
    lost,
    status,
    headers: incoming.headers,
    text: [...stringsIn(body), ...blobsIn(result)].join("\n"),
    gist: lost ?? gistOf(incoming),
  };
}

function blobsIn(result: Json | undefined): string[] {
  return [result?.contents, result?.content]
    .flat()
    .map((part) => (isObject(part) && isObject(part.resource) ? part.resource : part))
    .flatMap((part) => (isObject(part) ? [part.blob ?? part.data] : []))
    .flatMap((blob) => (typeof blob === "string" ? [Buffer.from(blob, "base64").toString()] : []));
}

function gistOf({ message, status }: Incoming): string {
  const { error, result } = message ?? {};
  const http = status === undefined || status < 300 ? "" : `HTTP ${status}`;
  if (isObject(error)) {
    const words = typeof error.message === "string" ? `: ${error.message}` : "";
    return `${http && `${http}, `}error ${JSON.stringify(error.code)}${words}`;
  }
  if (http) return http;
  if (!isObject(result)) return "something that is not a JSON-RPC result";
  return result.isError === true ? "a tool error" : "a result";
}
