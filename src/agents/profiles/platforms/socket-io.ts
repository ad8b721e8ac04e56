import { jsonOrText } from "../http-body.js";
import { textAt, valueAt } from "../json-path.js";
import { type Link, Unserved } from "../profile.js";
import { openSocket, type TextSocket } from "./web-socket.js";

// Socket.IO 5 over Engine.IO 4, by WebSocket alone, in the main namespace.
const PACKET = { open: "0", ping: "2", pong: "3", connect: "40", event: "42", refusal: "44" };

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
  const socket: TextSocket = openSocket(url, signal, (packet) => {
    if (packet === PACKET.ping) socket.send(PACKET.pong);
  });
  await nextPacket(socket, PACKET.open);
  socket.send(PACKET.connect + JSON.stringify(auth));
  await nextPacket(socket, PACKET.connect);
  return {
    emit: (data): void => socket.send(PACKET.event + JSON.stringify([name, data])),
    async next(): Promise<unknown> {
      for (;;) {
        const event = await nextPacket(socket, PACKET.event);
        if (valueAt(event, "0") === name) return valueAt(event, "1");
      }
    },
    close: socket.close,
  };
}

async function nextPacket(socket: TextSocket, type: string): Promise<unknown> {
  for (;;) {
    const packet = await socket.next();
    if (packet.startsWith(type)) return jsonOrText(packet.slice(type.length));
    if (!packet.startsWith(PACKET.refusal)) continue;
    socket.close();
    const why = textAt(jsonOrText(packet.slice(PACKET.refusal.length)), "message");
    throw new Unserved("refused", why ?? "no entry");
  }
}
