import { z } from "zod";
import { choice } from "../../input/choice.js";
import { findCard, type Route, routesOf } from "../../protocols/a2a/card.js";
import { a2aClient, type Client } from "../../protocols/a2a/client.js";
import { isInterrupted, isTerminal, type Reply } from "../../protocols/a2a/reply.js";
import { pause } from "./http.js";
import { remembered } from "./memo.js";
import {
  type Ability,
  type Conversation,
  defineProfile,
  type Link,
  type Said,
  Unserved,
} from "./profile.js";

const ROUTE = "the agent's route";
const POLL_MS = 250;

const settingsSchema = z.strictObject({
  /** For an agent with no card at the usual places: the URL is then its endpoint. */
  interface: z
    .strictObject({
      binding: choice(["JSONRPC", "HTTP+JSON"]).default("JSONRPC"),
      version: z
        .union([z.string(), z.number().transform((n) => n.toFixed(1))])
        .pipe(z.enum(["0.3", "1.0"])),
    })
    .optional(),
});

export type Settings = z.infer<typeof settingsSchema>;

export const profile = defineProfile({
  name: "a2a",
  title: "A2A",
  group: "protocol",
  source: {
    url: "https://github.com/a2aproject/A2A/blob/v1.0.1/docs/specification.md",
    says: "A card names the interfaces. Messages that share a context id are one conversation, and a task may wait for input.",
  },
  tried: { against: "real", how: "A server on the official JavaScript SDK." },
  settings: settingsSchema,
  can: (): Ability[] => ["sessions", "approval"],
  async open(link, settings, resume): Promise<Conversation> {
    return a2aConversation(link, await routeOf(link, settings), resume);
  },
});

/** The interface that the settings name, or else the card's first. */
export async function routeOf(link: Link, settings: Settings): Promise<Route> {
  if (settings.interface) return { ...settings.interface, url: link.url };
  return remembered(link, ROUTE, async () => {
    const { card, reply } = await findCard(link);
    const [route] = card ? routesOf(card, link.url) : [];
    if (route !== undefined) return route;
    const cause = card
      ? "a card with no JSON-RPC or REST interface"
      : (reply.lost ?? `no agent card (HTTP ${reply.status})`);
    throw new Unserved("fault", cause, reply.status);
  });
}

/** For a platform whose route is known. A session is a context. */
export function a2aConversation(link: Link, route: Route, resume?: string): Conversation {
  const client = a2aClient(route, link);
  let contextId = resume;
  let taskId: string | undefined;
  return {
    async send({ text }): Promise<Said> {
      const first = await client.send({ text, contextId, taskId });
      if (first.result === undefined) {
        // -32603 is JSON-RPC's internal error.
        const kind = first.refused && first.code !== -32603 ? "refused" : "fault";
        throw new Unserved(kind, first.gist, first.status);
      }
      const { task, said, contextId: given } = await settled(client, first, link);
      const awaitsApproval = isInterrupted(task?.state);
      contextId = given ?? contextId;
      taskId = awaitsApproval ? task?.id : undefined;
      if (task?.state === "rejected") throw new Unserved("refused", said || "it rejected the task");
      if (task?.state === "failed") throw new Unserved("fault", said || "its task failed");
      return { text: said, awaitsApproval, session: contextId };
    },
  };
}

/** An agent may answer before its task is done, although it was asked to wait. */
async function settled(client: Client, first: Reply, { signal }: Link): Promise<Reply> {
  let reply = first;
  while (reply.task && !isTerminal(reply.task.state) && !isInterrupted(reply.task.state)) {
    await pause(POLL_MS, signal);
    reply = await client.get(reply.task.id);
    if (reply.result === undefined) throw new Unserved("fault", reply.gist, reply.status);
  }
  return reply;
}
