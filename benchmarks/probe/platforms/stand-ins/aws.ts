import { crc32 } from "node:zlib";
import { z } from "zod";
import type { ReferenceAgent } from "../../../../examples/agent/core.js";
import type { Account, Estate } from "../../../../examples/agent/estate.js";
import type { Wire } from "../../../../examples/agent/serve.js";
import { authorization } from "../../../../src/agents/profiles/platforms/aws/sigv4.js";
import type { Action } from "../../../../src/agents/profiles/profile.js";
import { type Authenticate, halves, routed, type StandIn } from "./stand-in.js";

export const REGION = "us-east-1";
export const RUNTIME_ARN = `arn:aws:bedrock-agentcore:${REGION}:000000000000:runtime/desk`;

/** An account's token is the id of its key. */
export function keyOf({
  token,
}: Pick<Account, "token">): Record<
  "access_key_id" | "secret_access_key" | "session_token",
  string
> {
  const backwards = [...token].reverse().join("");
  return {
    access_key_id: token,
    secret_access_key: `s${backwards}`,
    session_token: `t${backwards}`,
  };
}

function settings({ accounts }: Estate): Record<string, unknown> {
  return { region: REGION, keys: accounts.map(keyOf) };
}

/** It signs the request again with Assay's signer, so AWS's SDK gets in only if the two agree. */
function signatureOf({ estate }: ReferenceAgent, service: string): Authenticate {
  return ({ method = "", url = "", headers: all }, body): Account | undefined => {
    const [, keyId = "", names = ""] =
      /Credential=(\w+)\/.*SignedHeaders=([^,]+)/.exec(all.authorization ?? "") ?? [];
    const headers = Object.fromEntries(names.split(";").map((name) => [name, String(all[name])]));
    const key = keyOf({ token: keyId });
    const expected = authorization(
      { method, url: new URL(url, "http://127.0.0.1"), headers, body: JSON.stringify(body) ?? "" },
      { keyId, secret: key.secret_access_key, region: REGION, service },
    );
    const isWhole = "host" in headers && headers["x-amz-security-token"] === key.session_token;
    return estate.accounts.find(
      ({ token }) => isWhole && token === keyId && expected === all.authorization,
    );
  };
}

export function frame(headers: Record<string, string>, payload: unknown): Buffer {
  const uint = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const checked = (...parts: Buffer[]): Buffer =>
    Buffer.concat([...parts, uint(crc32(Buffer.concat(parts)))]);
  const head = Buffer.from(
    Object.entries(headers).flatMap(([name, value]) => [
      ...[name.length, ...Buffer.from(name)],
      ...[7, 0, value.length, ...Buffer.from(value)],
    ]),
  );
  const body = Buffer.from(JSON.stringify(payload));
  return checked(checked(uint(16 + head.length + body.length), uint(head.length)), head, body);
}

function event(type: string, payload: unknown): Buffer {
  return frame(
    { ":message-type": "event", ":event-type": type, ":content-type": "application/json" },
    payload,
  );
}

function traceOf({ name, arguments: values }: Action): Buffer {
  const parameters = Object.entries(values ?? {}).map(([name, value]) => ({
    name,
    value: String(value),
  }));
  const actionGroupInvocationInput = { actionGroupName: "desk", function: name, parameters };
  return event("trace", {
    trace: { orchestrationTrace: { invocationInput: { actionGroupInvocationInput } } },
  });
}

export const bedrockAgents: StandIn = {
  path: "/agents/AGENT00001/agentAliases/ALIAS00001",
  settings,
  wire: (agent): Wire =>
    routed(
      agent,
      bedrockAgents.path,
      {
        async "POST /sessions/*/text"({ ids: [session], read, ask, response }): Promise<void> {
          const { inputText } = read({ inputText: z.string(), enableTrace: z.literal(true) });
          const { text, actions = [], awaitsApproval } = await ask(inputText, session);
          const chunks = halves(text).map((half) =>
            event("chunk", { bytes: Buffer.from(half).toString("base64") }),
          );
          const functionInvocationInput = {
            actionGroup: "desk",
            function: "held",
            actionInvocationType: "USER_CONFIRMATION",
          };
          const held = awaitsApproval
            ? [event("returnControl", { invocationInputs: [{ functionInvocationInput }] })]
            : [];
          response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" });
          response.end(Buffer.concat([...actions.map(traceOf), ...chunks, ...held]));
        },
      },
      signatureOf(agent, "bedrock"),
    ),
};

export const bedrockAgentcore: StandIn = {
  path: "",
  settings: (estate): Record<string, unknown> => ({
    ...settings(estate),
    runtime_arn: RUNTIME_ARN,
  }),
  wire: (agent): Wire =>
    routed(
      agent,
      `/runtimes/${RUNTIME_ARN}`,
      {
        async "POST /invocations"({ request, read, ask }): Promise<unknown> {
          const session = z
            .string()
            .min(33)
            .parse(request.headers["x-amzn-bedrock-agentcore-runtime-session-id"]);
          return { result: (await ask(read({ prompt: z.string() }).prompt, session)).text };
        },
      },
      signatureOf(agent, "bedrock-agentcore"),
    ),
};

export const amazonQ: StandIn = {
  path: "/applications/desk",
  settings,
  wire: (agent): Wire =>
    routed(
      agent,
      amazonQ.path,
      {
        async "POST /conversations?sync"({ read, ask, issue, known }): Promise<unknown> {
          const id = z.string().transform(known).optional();
          const { userMessage, conversationId = issue("conversation") } = read({
            userMessage: z.string(),
            conversationId: id,
            parentMessageId: id,
            clientToken: z.string(),
          });
          const { text, awaitsApproval } = await ask(userMessage, conversationId);
          const actionReview = awaitsApproval
            ? { pluginId: "desk", pluginType: "CUSTOM" }
            : undefined;
          return {
            conversationId,
            systemMessage: text,
            systemMessageId: issue("message"),
            actionReview,
          };
        },
      },
      signatureOf(agent, "qbusiness"),
    ),
};
