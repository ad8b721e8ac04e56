import { randomUUID } from "node:crypto";
import { z } from "zod";
import { idIn, pathWith } from "../ids.js";
import { textAt, valuesAt } from "../json-path.js";
import { poll, pollMs } from "../polling.js";
import {
  type Ability,
  type Conversation,
  defineProfile,
  type Link,
  type Said,
} from "../profile.js";
import { checkedBy } from "./common.js";

export const profile = defineProfile({
  name: "zendesk",
  title: "Zendesk messaging",
  group: "tier 2",
  source: {
    url: "https://www.npmjs.com/package/sunshine-conversations-client/v/14.1.0",
    says: "A user's message is posted to a conversation, whose list then shows the answers. The SDK does not say that the AI agent is who answers.",
  },
  tried: checkedBy("sunshine-conversations-client"),
  settings: z.strictObject({ poll_ms: pollMs }),
  can: (): Ability[] => ["sessions"],
  async open(link, { poll_ms }, resume): Promise<Conversation> {
    const session = resume ?? (await start(link));
    // An app's key speaks for any user, so a session is a user together with a conversation.
    const [userExternalId, ...words] = session.split(" ");
    const path = pathWith`/conversations/${words.join(" ")}/messages`;
    return {
      async send({ text }): Promise<Said> {
        const { json } = await link.http.send({
          path,
          body: { author: { type: "user", userExternalId }, content: { type: "text", text } },
        });
        const asked = idIn(json, "messages.0.id");
        let seen = 0;
        // An answer may be several messages. It is whole when a poll brings no more.
        const list = await poll(link, path, poll_ms, (now) => {
          const before = seen;
          seen = answersTo(asked, now).length;
          return seen > 0 && seen === before;
        });
        return { text: textAt(answersTo(asked, list), "*.content.text", "\n") ?? "", session };
      },
    };
  },
});

async function start({ http }: Link): Promise<string> {
  const externalId = `assay-${randomUUID()}`;
  await http.send({ path: "/users", body: { externalId } });
  const { json } = await http.send({
    path: "/conversations",
    body: { type: "personal", participants: [{ userExternalId: externalId }] },
  });
  return `${externalId} ${idIn(json, "conversation.id")}`;
}

function answersTo(asked: string, list: unknown): unknown[] {
  const messages = valuesAt(list, "messages.*");
  const at = messages.findIndex((message) => textAt(message, "id") === asked);
  return at < 0
    ? []
    : messages.slice(at + 1).filter((one) => textAt(one, "author.type") === "business");
}
