import { request } from "undici";
import { MEGABYTE, readUpTo } from "../input/bounded.js";
import { messageOf } from "../text/words.js";
import { wayTo } from "./way-out.js";

const REPLY_LIMIT_MB = 1;

export interface RawReply {
  status: number;
  body: string;
  retryAfter?: string;
}

/** Carries one request's body to a model, and brings back the reply. */
export type Transport = (body: string, signal: AbortSignal) => Promise<RawReply>;

export interface Connection {
  send: Transport;
  close(): Promise<void>;
}

/** Posts to a URL. It waits as long as `signal` allows, and follows no redirect. */
export function connect(url: URL, headers: Record<string, string> = {}): Connection {
  const { dispatcher } = wayTo(url);
  const post: Transport = async (body, signal): Promise<RawReply> => {
    const reply = await request(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body,
      signal,
      dispatcher,
      // A slow model may be silent for longer than undici's five minutes.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    const retryAfter = reply.headers["retry-after"]?.toString();
    return { status: reply.statusCode, retryAfter, body: await readBounded(reply.body) };
  };
  return {
    send: (body, signal): Promise<RawReply> =>
      post(body, signal).catch((error: unknown) => {
        signal.throwIfAborted();
        throw new Error(`No answer from the model server at ${url.origin}: ${messageOf(error)}.`);
      }),
    close: (): Promise<void> => dispatcher.destroy(),
  };
}

export async function readBounded(body: AsyncIterable<Buffer>): Promise<string> {
  const tooLarge = (): Error => new Error(`its reply passed the limit of ${REPLY_LIMIT_MB} MB`);
  return (await readUpTo(body, REPLY_LIMIT_MB * MEGABYTE, tooLarge)).toString();
}
