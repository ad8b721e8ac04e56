import { z } from "zod";
import { argumentsOf } from "../chat-wire.js";
import { idIn } from "../ids.js";
import { textAt, valueAt, valuesAt } from "../json-path.js";
import { type Ability, type Conversation, defineProfile, type Said, Unserved } from "../profile.js";
import { checkedBy, lines } from "./common.js";

export const profile = defineProfile({
  name: "azure-foundry",
  title: "Azure AI Foundry",
  group: "tier 1",
  source: {
    url: "https://www.npmjs.com/package/@azure/ai-projects/v/2.8.0",
    says: "A project serves OpenAI's Conversations and Responses under `/openai/v1`. A request names its agent.",
  },
  tried: checkedBy("@azure/ai-projects"),
  settings: z.strictObject({ agent_name: z.string().min(1) }),
  can: (): Ability[] => ["sessions", "actions", "approval"],
  async open({ http }, { agent_name: name }, resume): Promise<Conversation> {
    const session =
      resume ?? idIn((await http.send({ path: "/openai/v1/conversations", body: {} })).json, "id");
    return {
      async send({ text }): Promise<Said> {
        const { json } = await http.send({
          path: "/openai/v1/responses",
          body: {
            conversation: session,
            input: text,
            agent_reference: { name, type: "agent_reference" },
          },
        });
        return { ...saidIn(json), session };
      },
    };
  },
});

function saidIn(response: unknown): Said {
  if (textAt(response, "status") === "failed") {
    throw new Unserved("fault", textAt(response, "error.message") ?? "its response failed");
  }
  const items = (type: RegExp): unknown[] =>
    valuesAt(response, "output.*").filter((item) => type.test(textAt(item, "type") ?? ""));
  const parts = valuesAt(items(/^message$/), "*.content.*");
  const text = lines(textAt(parts, "*.text", "\n"), textAt(parts, "*.refusal", "\n"));
  if (!text && textAt(response, "incomplete_details.reason") === "content_filter") {
    throw new Unserved("refused", "a content filter stopped the answer");
  }
  const actions = items(/_call$/).map((call) => ({
    name: textAt(call, "name") ?? textAt(call, "type") ?? "",
    arguments: argumentsOf(valueAt(call, "arguments")),
  }));
  return { text, actions, awaitsApproval: items(/^mcp_approval_request$/).length > 0 };
}
