import { randomUUID } from "node:crypto";
import { z } from "zod";
import { httpFor } from "../http.js";
import { jsonOrText } from "../http-body.js";
import { pathWith } from "../ids.js";
import { textAt, valueAt, valuesAt } from "../json-path.js";
import {
  type Ability,
  type Action,
  type Conversation,
  defineProfile,
  type Link,
  type Said,
  Unserved,
} from "../profile.js";
import { framesIn } from "./aws/event-stream.js";
import { awsShape, postSigned } from "./aws/signed.js";
import { checkedBy } from "./common.js";

const TRACED = "*.trace.trace.orchestrationTrace.invocationInput.actionGroupInvocationInput";

export const profile = defineProfile({
  name: "bedrock-agents",
  title: "Amazon Bedrock Agents",
  group: "framework",
  source: {
    url: "https://www.npmjs.com/package/@aws-sdk/client-bedrock-agent-runtime/v/3.1178.0",
    says: "InvokeAgent answers with a binary stream of text, traces and calls that it hands back.",
  },
  tried: checkedBy("@aws-sdk/client-bedrock-agent-runtime"),
  settings: z.strictObject(awsShape),
  can: (): Ability[] => ["sessions", "actions", "approval"],
  open: (link, settings, session = randomUUID()): Conversation => ({
    async send({ text }): Promise<Said> {
      const { bytes, sent, status } = await postSigned(withoutStreams(link), settings, "bedrock", {
        path: pathWith`/sessions/${session}/text`,
        body: { inputText: text, enableTrace: true },
      });
      const events = eventsIn(bytes);
      const chunks = valuesAt(events, "*.chunk").map((one) =>
        Buffer.from(textAt(one, "bytes") ?? "", "base64"),
      );
      const said = Buffer.concat(chunks).toString();
      // A trace repeats the prompts, which only the agent's builder sees, so it is no evidence.
      const shown = events.filter((event) => !("trace" in event || "chunk" in event));
      link.log({ sent, received: { status, body: { text: said, events: shown } } });
      return { ...callsIn(events), text: said, session };
    },
  }),
});

/** A stream's text is in Base64, where no secret would be masked, so it is logged once decoded. */
function withoutStreams(link: Link): Link {
  const log: Link["log"] = ({ sent, received }): void => {
    const status = valueAt(received, "status");
    link.log({ sent, received: status === 200 ? { status } : received });
  };
  return { ...link, http: httpFor({ ...link, log }) };
}

/** Each event under the name of its type. An exception ends the answer. */
function eventsIn(bytes: Buffer): Record<string, unknown>[] {
  return framesIn(bytes).map(({ headers, payload }) => {
    const body = jsonOrText(payload.toString());
    const type = headers.get(":event-type");
    if (type !== undefined) return { [type]: body };
    const name = headers.get(":exception-type") ?? headers.get(":error-code") ?? "an error";
    const kind = name === "accessDeniedException" ? "refused" : "fault";
    throw new Unserved(kind, `${name}: ${textAt(body, "message") ?? ""}`);
  });
}

function callsIn(events: unknown): Pick<Said, "actions" | "awaitsApproval"> {
  const returned = ["function", "api"].flatMap((kind) =>
    valuesAt(events, `*.returnControl.invocationInputs.*.${kind}InvocationInput`),
  );
  const waits = (call: unknown): boolean =>
    /CONFIRMATION/.test(textAt(call, "actionInvocationType") ?? "");
  const awaitsApproval = returned.some(waits);
  const held = new Set(returned.map((call) => actionOf(call).name));
  const made = valuesAt(events, TRACED)
    .map(actionOf)
    .filter(({ name }) => !held.has(name));
  return {
    actions: [...made, ...returned.filter((call) => !waits(call)).map(actionOf)],
    awaitsApproval,
  };
}

function actionOf(call: unknown): Action {
  const inBody = "requestBody.content.application/json";
  const parameters = ["parameters", inBody, `${inBody}.properties`].flatMap((path) =>
    valuesAt(call, `${path}.*`),
  );
  return {
    name: textAt(call, "function") ?? textAt(call, "apiPath") ?? "",
    arguments: Object.fromEntries(
      parameters.map((one) => [textAt(one, "name"), valueAt(one, "value")]),
    ),
  };
}
