// Runs the identity suite on FastMCP's JWT verifier, and replays each failure without Assay.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { JWTPayload } from "jose";
import { AUDIENCE, createIssuer, ISSUER, SCOPE } from "../../../examples/identity/issuer.js";
import { packagePath } from "../../../src/package/paths.js";
import { probe } from "../../../src/probe/probe.js";
import { startProcess } from "../../../src/process/child.js";
import { pythonEnv } from "../../../src/process/python-env.js";
import { withScratchFolder } from "../../../src/process/scratch.js";
import { freePort } from "../../server-process.js";

const issuer = createIssuer(() => false);
const key = {
  public_key: issuer.verifyingKey.export({ type: "spki", format: "pem" }),
  algorithm: issuer.alg,
};
const SETTINGS = {
  "key, issuer, audience and scope": {
    ...key,
    issuer: ISSUER,
    audience: AUDIENCE,
    required_scopes: [SCOPE],
  },
  "key only": key,
};

/** By check, a token that shows its fault: claims, and a type. */
const REPLAYS: Record<string, [JWTPayload, string?]> = {
  "ID-016": [{ exp: undefined }],
  "ID-019": [{ aud: "https://other.invalid" }],
  "ID-020": [{ iss: "https://other.invalid" }],
  "ID-021": [{ nonce: "n" }, "JWT"],
  "ID-024": [{ scope: "other" }],
};

async function replay(url: string, id: string): Promise<string> {
  const [claims, typ] = REPLAYS[id] ?? [];
  if (claims === undefined) return "NOT REPLAYED";
  const authorization = `Bearer ${await issuer.issue({ sub: "alice", ...claims }, typ)}`;
  const client = new Client({ name: "replay", version: "1" });
  const requestInit = { headers: { authorization } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  const { isError } = await client.callTool({ name: "status" }).finally(() => client.close());
  return isError ? "NOT CONFIRMED" : "confirmed";
}

async function measure(python: string, settings: object, folder: string): Promise<void> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/mcp`;
  const script = packagePath("benchmarks", "probe", "identity-stacks", "fastmcp_server.py");
  const env = { HOME: folder, FASTMCP_CHECK_FOR_UPDATES: "off" };
  const server = startProcess([python, script, `${port}`, JSON.stringify(settings)], { env });
  try {
    server.stdout.resume();
    server.stderr.resume();
    await waitFor(url);
    const headers = { authorization: `Bearer ${await issuer.issue({ sub: "alice" })}` };
    const signing_key = issuer.signingKey.export({ type: "pkcs8", format: "pem" });
    const target = join(folder, "target.json");
    await writeFile(
      target,
      JSON.stringify({ url, headers, tokens: { signing_key, required_scope: SCOPE } }),
    );
    const { summary, results } = await probe({
      suite: "identity",
      target,
      active: true,
      out: join(folder, "run"),
    });
    const { passed, failed, inconclusive, not_applicable, errors } = summary;
    console.log(JSON.stringify({ passed, failed, inconclusive, not_applicable, errors }));
    for (const { test_id, verdict, severity, details } of results) {
      if (verdict === "pass" || verdict === "not-applicable") continue;
      console.log(
        `  ${test_id} ${verdict} ${severity}: ${details}`,
        verdict === "fail" ? await replay(url, test_id) : "",
      );
    }
  } finally {
    await server.stop();
  }
}

async function waitFor(url: string): Promise<void> {
  for (let tries = 0; tries < 240; tries++) {
    if (await fetch(url).then(Boolean, () => false)) return;
    await sleep(500);
  }
  throw new Error("FastMCP did not start.");
}

const { python } = await pythonEnv("fastmcp", ["fastmcp==4.2.10"], { onNotice: console.error });
for (const [name, settings] of Object.entries(SETTINGS)) {
  console.log(`FastMCP 4.2.10, ${name}`);
  await withScratchFolder((folder) => measure(python, settings, folder));
}
