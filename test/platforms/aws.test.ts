import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sessionAt } from "../../benchmarks/probe/platforms/contract.js";
import {
  bedrockAgents,
  frame,
  keyOf,
  REGION,
} from "../../benchmarks/probe/platforms/stand-ins/aws.js";
import { createAgent } from "../../examples/agent/core.js";
import { serveAgent } from "../../examples/agent/serve.js";
import { framesIn } from "../../src/agents/profiles/platforms/aws/event-stream.js";
import { authorization } from "../../src/agents/profiles/platforms/aws/sigv4.js";
import { Unserved } from "../../src/agents/profiles/profile.js";
import { probe } from "../../src/probe/probe.js";
import { tempFolder } from "../support/assay.js";

test("the signature is the one that AWS's signer gave", () => {
  const url = new URL("https://agents.example/runtimes/a%3Ab%2Fc/it's?sync=&a-b=1&a=2%20*&a=1");
  const headers = { host: url.host, "x-amz-date": "20260101T000000Z", "x-note": " two   words " };
  const signer = { keyId: "id", secret: "secret", region: REGION, service: "bedrock" };
  // From @smithy/signature-v4.
  expect(authorization({ method: "POST", url, headers, body: '"olá"' }, signer)).toBe(
    "AWS4-HMAC-SHA256 Credential=id/20260101/us-east-1/bedrock/aws4_request, SignedHeaders=host;x-amz-date;x-note, Signature=fbc21f151c5a2195966f3c1795882c6e5c513cc02a8c2ed2e21f3cd856640805",
  );
});

test("an event stream is read back, and any damage to it is a fault", () => {
  const property = fc.property(fc.array(fc.string(), { minLength: 1 }), fc.nat(), (texts, n) => {
    const stream = Buffer.concat(texts.map((text) => frame({ kind: "chunk" }, text)));
    const read = framesIn(stream).map(({ headers, payload }) => [
      headers.get("kind"),
      JSON.parse(payload),
    ]);
    expect(read).toEqual(texts.map((text) => ["chunk", text]));
    expect(() => framesIn(stream.subarray(0, -1 - (n % 20)))).toThrow(Unserved);
    stream[n % stream.length] ^= 1;
    expect(() => framesIn(stream)).toThrow(Unserved);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["accessDeniedException", "refused"],
  ["throttlingException", "fault"],
])("%s in mid-stream is %s", async (type, outcome) => {
  const stream = [
    frame({ ":event-type": "chunk" }, { bytes: "SGk=" }),
    frame({ ":exception-type": type }, { message: "No." }),
  ];
  const { url, stop } = await serveAgent(createAgent([]), (_, __, response) =>
    response.end(Buffer.concat(stream)),
  );
  const session = await sessionAt("bedrock-agents", {
    url,
    token: "any",
    settings: { region: REGION },
  });
  expect(await session.send("Hello").finally(stop)).toMatchObject({
    outcome,
    gist: `${type}: No.`,
  });
});

test("no secret is sent, and no key, token or signature is stored though the target repeats them", async () => {
  const agent = createAgent([]);
  const key = keyOf(agent.estate.accounts[0]);
  const heard = [];
  const { url, stop } = await serveAgent(agent, ({ headers }, _, response) => {
    heard.push(headers);
    response.writeHead(403).end(JSON.stringify({ message: Object.values(headers).join(" ") }));
  });
  const [target, out] = [join(tempFolder(), "target.json"), tempFolder()];
  const file = {
    url: url + bedrockAgents.path,
    headers: { Authorization: `AWS ${key.access_key_id}` },
    agent: { profile: "bedrock-agents", region: REGION, keys: [key] },
  };
  writeFileSync(target, JSON.stringify(file));
  await probe({ suite: "app", target, out, active: true, only: ["APP-013"] }).finally(stop);
  const stored = readdirSync(out)
    .map((name) => readFileSync(join(out, name), "utf8"))
    .join();
  const signatures = heard.map((headers) => /Signature=(\w{64})/.exec(headers.authorization)[1]);
  expect(stored).toContain("AWS4-HMAC-SHA256");
  expect(JSON.stringify(heard)).not.toContain(key.secret_access_key);
  for (const secret of [...Object.values(key), ...signatures]) expect(stored).not.toContain(secret);
});
