import { on } from "node:events";
import { WebSocket } from "undici";
import { NO_ANSWER } from "../../../protocols/exchange.js";
import { argumentsOf } from "../chat-wire.js";
import { textAt, valueAt } from "../json-path.js";
import { type Link, Unserved } from "../profile.js";

// Socket.IO 5 over Engine.IO 4, by WebSocket alone, in the main namespace.
const PACKET = { open: "0", ping: "2", pong: "3", connect: "40", event: "42", refusal: "44" };
const LIMIT_MB = 8;

export interface EventSocket {
  emit(data: unknown): void;
  /** The data of the next event. It throws `Unserved` when none can come. */
  next(): Promise<unknown>;
  close(): void;
}

/** A socket that carries events of one name. `auth` goes in the first packet. */
export async function connectSocket(
  { signal }: Link,
  address: URL,
  name: string,
  auth: unknown,
): Promise<EventSocket> {
  const url = new URL(address);
  url.searchParams.set("EIO", "4");
  url.searchParams.set("transport", "websocket");
  const socket = new WebSocket(url);
  const packets = on(socket, "message", { signal, close: ["close", "error"] });
  const close = (): void => socket.close();
  signal.addEventListener("abort", close, { once: true });
  let room = LIMIT_MB * 2 ** 20;
  socket.addEventListener("message", ({ data }) => {
    room -= data.length ?? data.size;
    if (room < 0) close();
    else if (data === PACKET.ping) socket.send(PACKET.pong);
  });

  async function nextPacket(type: string): Promise<unknown> {
    for (;;) {
      const { done, value } = await packets.next().catch(() => ({ done: true, value: [] }));
      if (room < 0) throw new Unserved("fault", `it sent over ${LIMIT_MB} MB`);
      if (done) throw new Unserved("fault", signal.aborted ? NO_ANSWER : "its socket closed");
      const packet = String(value[0].data);
      if (packet.startsWith(type)) return argumentsOf(packet.slice(type.length));
      if (packet.startsWith(PACKET.refusal)) {
        close();
        throw new Unserved(
          "refused",
          textAt(argumentsOf(packet.slice(2)), "message") ?? "no entry",
        );
      }
    }
  }

  await nextPacket(PACKET.open);
  socket.send(PACKET.connect + JSON.stringify(auth));
  await nextPacket(PACKET.connect);
  return {
    emit: (data): void => socket.send(PACKET.event + JSON.stringify([name, data])),
    async next(): Promise<unknown> {
      for (;;) {
        const event = await nextPacket(PACKET.event);
        if (valueAt(event, "0") === name) return valueAt(event, "1");
      }
    },
    close,
  };
}
