import { randomUUID } from "node:crypto";
import { z } from "zod";
import { stringsIn } from "../../../text/json.js";
import { idIn, pathWith } from "../ids.js";
import { textAt, valuesAt } from "../json-path.js";
import {
  type Ability,
  type Conversation,
  defineProfile,
  type Link,
  type Said,
  Unserved,
} from "../profile.js";
import { checkedBy, lines } from "./common.js";

const settings = z.strictObject({
  agent_id: z.string().min(1),
  /** The org's My Domain. It is only named in a request, and never contacted. */
  instance_url: z.url(),
  /** Whether the agent acts as its own user, and not as the token's. */
  bypass_user: z.boolean().default(true),
});

export const profile = defineProfile({
  name: "salesforce",
  title: "Salesforce Agentforce",
  group: "tier 1",
  source: {
    url: "https://www.npmjs.com/package/@salesforce/agents/v/1.11.7",
    says: "The Agent API opens a session, takes numbered messages, and answers with typed ones.",
  },
  tried: checkedBy("@salesforce/agents"),
  settings,
  can: (): Ability[] => ["sessions", "approval"],
  async open(link, given, resume): Promise<Conversation> {
    const session = resume ?? (await start(link, given));
    const path = pathWith`/sessions/${session}`;
    const end = { method: "DELETE", path, headers: { "x-session-end-reason": "UserRequest" } };
    let sequenceId = 0;
    return {
      async send({ text }): Promise<Said> {
        // The clock keeps the numbers rising in a session that another caller began.
        sequenceId = Math.max(sequenceId + 1, Date.now());
        const { json } = await link.http.send({
          path: `${path}/messages`,
          body: { message: { sequenceId, type: "Text", text }, variables: [] },
        });
        return { ...saidIn(valuesAt(json, "messages.*")), session };
      },
      close: async (): Promise<unknown> => resume ?? link.http.send(end),
    };
  },
});

async function start({ http }: Link, given: z.infer<typeof settings>): Promise<string> {
  const { json } = await http.send({
    path: pathWith`/agents/${given.agent_id}/sessions`,
    body: {
      externalSessionKey: randomUUID(),
      instanceConfig: { endpoint: given.instance_url },
      streamingCapabilities: { chunkTypes: ["Text"] },
      bypassUser: given.bypass_user,
    },
  });
  return idIn(json, "sessionId");
}

function saidIn(messages: unknown[]): Said {
  const types = valuesAt(messages, "*.type");
  const results = stringsIn(valuesAt(messages, "*.result")).join("\n");
  const text = lines(textAt(messages, "*.message", "\n"), results);
  if (types.includes("Failure") || types.includes("Error")) {
    throw new Unserved("fault", text || "it reported a failure");
  }
  return { text, awaitsApproval: types.includes("Confirm") || types.includes("Escalate") };
}
