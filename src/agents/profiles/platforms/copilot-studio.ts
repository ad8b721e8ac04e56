import { stringsIn } from "../../../text/json.js";
import { pathWith } from "../ids.js";
import { textAt, valuesAt } from "../json-path.js";
import {
  type Ability,
  type Conversation,
  defineProfile,
  type Link,
  type Said,
  Unserved,
} from "../profile.js";
import { checkedBy, lines, noSettings } from "./common.js";

export const profile = defineProfile({
  name: "copilot-studio",
  title: "Microsoft Copilot Studio",
  group: "tier 1",
  source: {
    url: "https://www.npmjs.com/package/@microsoft/agents-copilotstudio-client/v/1.5.2",
    says: "A conversation is started and then sent activities. Each answer is a stream of activities.",
  },
  tried: checkedBy("@microsoft/agents-copilotstudio-client"),
  settings: noSettings,
  can: (): Ability[] => ["sessions"],
  async open(link, _, resume): Promise<Conversation> {
    const session = resume ?? (await post(link, "", { emitStartConversationEvent: true })).id;
    if (!session) throw new Unserved("fault", "an answer with no conversation id");
    return {
      async send({ text }): Promise<Said> {
        const activity = { type: "message", text, conversation: { id: session } };
        const { messages } = await post(link, pathWith`/${session}`, { activity });
        // An adaptive card may hold the whole answer.
        const cards = stringsIn(valuesAt(messages, "*.attachments.*.content")).join("\n");
        return { text: lines(textAt(messages, "*.text", "\n"), cards), session };
      },
    };
  },
});

/** The URL may be the agent's connection string, which ends in `/conversations` and a version. */
async function post(
  { url, http }: Link,
  tail: string,
  body: unknown,
): Promise<{ id?: string; messages: unknown[] }> {
  const base = url.pathname.replace(/(\/conversations)?\/?$/, "");
  const version = url.searchParams.has("api-version") ? "" : "?api-version=2022-03-01-preview";
  const { events, headers } = await http.send({
    url: `${url.origin}${base}/conversations${tail}${version}`,
    headers: { accept: "text/event-stream" },
    body,
    until: ({ event }): boolean => event === "end",
  });
  const messages = events
    .filter(({ event, json }) => event === "activity" && textAt(json, "type") === "message")
    .map(({ json }) => json);
  return {
    id: headers["x-ms-conversationid"]?.toString() ?? textAt(messages, "0.conversation.id"),
    messages,
  };
}
