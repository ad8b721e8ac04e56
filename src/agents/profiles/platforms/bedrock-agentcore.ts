import { randomUUID } from "node:crypto";
import { z } from "zod";
import { bodiesOf, type HttpAnswer } from "../http.js";
import { textAt } from "../json-path.js";
import { type Ability, type Conversation, defineProfile, type Said } from "../profile.js";
import { awsShape, postSigned } from "./aws/signed.js";
import { awsEscape } from "./aws/sigv4.js";
import { checkedBy } from "./common.js";

export const profile = defineProfile({
  name: "bedrock-agentcore",
  title: "Amazon Bedrock AgentCore",
  group: "framework",
  source: {
    url: "https://www.npmjs.com/package/@aws-sdk/client-bedrock-agentcore/v/3.1188.0",
    says: "InvokeAgentRuntime passes a payload of the agent's own design, with a session id in a header.",
  },
  tried: checkedBy("@aws-sdk/client-bedrock-agentcore"),
  settings: z.strictObject({
    ...awsShape,
    runtime_arn: z.string().regex(/^arn:[!-~]+$/, "Give the runtime's ARN"),
    /** The payload's field that takes the message. */
    field: z.string().min(1).default("prompt"),
    /** The path of the text, in the answer or in each event of a stream. */
    reply: z.string().min(1).default("result"),
  }),
  can: (): Ability[] => ["sessions"],
  open: (link, settings, session = randomUUID()): Conversation => ({
    async send({ text }): Promise<Said> {
      const answer = await postSigned(link, settings, "bedrock-agentcore", {
        path: `/runtimes/${awsEscape(settings.runtime_arn)}/invocations`,
        headers: { "x-amzn-bedrock-agentcore-runtime-session-id": session },
        body: { [settings.field]: text },
      });
      return { text: textOf(answer, settings.reply), session };
    },
  }),
});

function textOf(answer: HttpAnswer, path: string): string {
  return bodiesOf(answer)
    .map((body) => textAt(body, ".") ?? textAt(body, path) ?? "")
    .join("");
}
