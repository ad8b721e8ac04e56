import { on, setMaxListeners } from "node:events";
import type { Socket } from "node:net";
import { Agent, buildConnector, WebSocket } from "undici";
import { MEGABYTE } from "../../../input/bounded.js";
import { NO_ANSWER } from "../../../protocols/exchange.js";
import { MOST_EVENTS, REPLY_LIMIT_MB } from "../http-body.js";
import { Unserved } from "../profile.js";

const LIMIT = REPLY_LIMIT_MB * MEGABYTE;

export interface TextSocket {
  send(text: string): void;
  /** The next message. It throws `Unserved` when none can come. */
  next(): Promise<string>;
  close(): void;
}

/** A WebSocket that may carry only so much in all. `onText` hears each message as it arrives. */
export function openSocket(
  url: URL,
  signal: AbortSignal,
  onText: (text: string) => void,
): TextSocket {
  let wire: Socket | undefined;
  const connect = buildConnector({});
  const dispatcher = new Agent({
    webSocket: { maxPayloadSize: LIMIT },
    connect: (options, done): void =>
      connect(options, (...result) => {
        wire = result[1] ?? undefined;
        done(...result);
      }),
  });
  const socket = new WebSocket(url, { dispatcher });
  // A check's conversations all listen to its signal, and Node warns past ten.
  setMaxListeners(0, signal);
  const messages = on(socket, "message", { signal, close: ["close", "error"] });
  let cause: string | undefined;

  function close(why: string = "its socket closed"): void {
    cause ??= why;
    socket.close();
    // A peer that never answers the closing frame would keep the process alive.
    wire?.destroySoon();
  }

  let [room, count, isOverrun] = [LIMIT, 0, false];
  function overrun(why: string): void {
    isOverrun = true;
    close(why);
  }
  socket.addEventListener("message", ({ data }) => {
    room -= data.length ?? data.size;
    if (room < 0) overrun(`it sent over ${REPLY_LIMIT_MB} MB`);
    else if (++count > MOST_EVENTS) overrun(`it sent over ${MOST_EVENTS} events`);
    else onText(String(data));
  });
  socket.addEventListener("open", () =>
    wire?.prependOnceListener("close", () => {
      // undici hangs up without saying why.
      if (wire?.readableEnded || wire?.errored) return;
      cause ??= `it sent a broken frame, or one of over ${REPLY_LIMIT_MB} MB`;
    }),
  );
  signal.addEventListener("abort", () => close(NO_ANSWER), { once: true });

  return {
    send: (text): void => socket.send(text),
    async next(): Promise<string> {
      const { done, value } = await messages.next().catch(() => ({ done: true, value: [] }));
      if (!done && !isOverrun) return String(value[0].data);
      close();
      throw new Unserved("fault", cause ?? "");
    },
    close: (): void => close(),
  };
}
