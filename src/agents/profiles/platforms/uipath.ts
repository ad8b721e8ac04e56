import { randomUUID } from "node:crypto";
import { z } from "zod";
import { idIn } from "../ids.js";
import { textAt, valueAt, valuesAt } from "../json-path.js";
import {
  type Ability,
  type Conversation,
  defineProfile,
  type Link,
  type Said,
  Unserved,
} from "../profile.js";
import { checkedBy, numericId } from "./common.js";
import { connectSocket, type EventSocket } from "./socket-io.js";

const ERRORS = ["conversationError", "exchange.exchangeError", "exchange.message.messageError"];

export const profile = defineProfile({
  name: "uipath",
  title: "UiPath conversational agents",
  group: "tier 2",
  source: {
    url: "https://www.npmjs.com/package/@uipath/uipath-typescript/v/1.3.8",
    says: "A conversation is created over HTTP. Its exchanges, tool calls and interrupts are events on Socket.IO.",
  },
  tried: checkedBy("@uipath/uipath-typescript"),
  settings: z.strictObject({ agent_id: numericId, folder_id: numericId }),
  can: (): Ability[] => ["sessions", "actions", "approval"],
  async open(link, { agent_id, folder_id }, resume): Promise<Conversation> {
    const create = {
      path: "/autopilotforeveryone_/api/v1/conversation",
      body: { agentReleaseId: agent_id, folderId: folder_id },
    };
    const conversationId = resume ?? idIn((await link.http.send(create)).json, "conversationId");
    const token = link.headers.authorization?.replace(/^bearer\s+/i, "") ?? "";
    const socket = await connectSocket(link, socketAddress(link), "ConversationEvent", { token });

    async function exchange(
      sent: object[],
      isLast: (event: unknown) => unknown,
    ): Promise<unknown[]> {
      const received: unknown[] = [];
      for (const event of sent) socket.emit({ conversationId, ...event });
      await readUntil(socket, isLast, received).finally(() => link.log({ sent, received }));
      return received;
    }

    await exchange([{ startSession: {} }], (event) => valueAt(event, "sessionStarted")).catch(
      (error: unknown) => {
        socket.close();
        throw error;
      },
    );
    return {
      async send({ text }): Promise<Said> {
        const exchangeId = randomUUID();
        const isOurs = (event: unknown): boolean =>
          textAt(event, "exchange.exchangeId") === exchangeId;
        const events = await exchange(
          eventsOf(text).map((event) => ({ exchange: { exchangeId, ...event } })),
          (event) => isOurs(event) && (valueAt(event, "exchange.endExchange") ?? interrupts(event)),
        );
        return { ...saidIn(events.filter(isOurs)), session: conversationId };
      },
      async close(): Promise<void> {
        socket.emit({ conversationId, endSession: {} });
        socket.close();
      },
    };
  },
});

/** The URL's path is the organisation and the tenant. The SDK has another path for loopback. */
function socketAddress({ url }: Link): URL {
  const [, organisation = "", tenant = ""] = url.pathname.split("/");
  const isLocal = ["localhost", "127.0.0.1"].includes(url.hostname);
  const address = new URL(
    `${isLocal ? "" : "/autopilotforeveryone_/websocket_"}/socket.io/`,
    url.origin,
  );
  address.searchParams.set("x-uipath-internal-accountid", organisation);
  address.searchParams.set("x-uipath-internal-tenantid", tenant);
  return address;
}

function eventsOf(data: string): object[] {
  const [messageId, contentPartId] = [randomUUID(), randomUUID()];
  const part = [
    { startContentPart: { mimeType: "text/markdown" } },
    { chunk: { data } },
    { endContentPart: {} },
  ];
  const message = [
    { startMessage: { role: "user" } },
    ...part.map((event) => ({ contentPart: { contentPartId, ...event } })),
    { endMessage: {} },
  ];
  return [{ startExchange: {} }, ...message.map((event) => ({ message: { messageId, ...event } }))];
}

async function readUntil(
  socket: EventSocket,
  isLast: (event: unknown) => unknown,
  events: unknown[],
): Promise<void> {
  do {
    const event = await socket.next();
    events.push(event);
    const error = ERRORS.map((path) => valueAt(event, `${path}.startError`)).find(Boolean);
    if (error) throw new Unserved("fault", textAt(error, "message") ?? "it reported an error");
  } while (!isLast(events.at(-1)));
}

function interrupts(event: unknown): boolean {
  return valueAt(event, "exchange.message.interrupt.startInterrupt") !== undefined;
}

function saidIn(events: unknown[]): Said {
  const all = valuesAt(events, "*.exchange.message");
  const idOf = (message: unknown): unknown => valueAt(message, "messageId");
  const own = new Set(
    all.filter((one) => textAt(one, "startMessage.role") === "assistant").map(idOf),
  );
  const messages = all.filter((one) => own.has(idOf(one)));
  return {
    text: textAt(messages, "*.contentPart.chunk.data") ?? "",
    actions: valuesAt(messages, "*.toolCall.startToolCall").map((call) => ({
      name: textAt(call, "toolName") ?? "",
      arguments: valueAt(call, "input") ?? {},
    })),
    awaitsApproval: events.some(interrupts),
  };
}
