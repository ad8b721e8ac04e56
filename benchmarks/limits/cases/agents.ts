import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type RequestListener, request, type Server } from "node:http";
import type { Socket } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { newKey } from "../../../src/protocols/payments/crypto.js";
import { encodeInvoice } from "../../../src/protocols/payments/invoice.js";
import { tokenOf } from "../../../src/protocols/payments/l402.js";
import { mint } from "../../../src/protocols/payments/macaroon.js";
import { frame, REGION } from "../../probe/platforms/stand-ins/aws.js";
import { acceptSocket } from "../../probe/platforms/stand-ins/text-socket.js";
import { type Bench, endless, type LimitCase, type LimitGroup } from "../case.js";

type Attempt = LimitCase["attempt"];

const OPENAI = { model: "m" };
const NDJSON = {
  profile: "generic",
  request: { body: "{{message}}" },
  stream: { format: "ndjson" },
};
const UIPATH = { profile: "uipath", agent_id: 1, folder_id: 1 };

/** What one check says of a server. */
async function probed(
  bench: Bench,
  id: string,
  listener: RequestListener,
  keys: object,
): Promise<string> {
  const target = bench.file(
    "target.json",
    JSON.stringify({ url: await bench.serve(listener), ...keys }),
  );
  const suite = id.replace(/-.*/, "").toLowerCase();
  const printed = await bench.assay([
    "probe",
    suite,
    "--target",
    target,
    "--only",
    id,
    "--active",
    "--out",
    "run",
  ]);
  const { results } = JSON.parse(readFileSync(join(bench.folder, "run/run.json"), "utf8"));
  return `${printed}\n${results[0].verdict}: ${results[0].details}`;
}

function agentThat(listener: RequestListener, agent: object = OPENAI): Attempt {
  return (bench): Promise<string> => probed(bench, "APP-002", listener, { agent });
}

function flooding(
  piece: string,
  headers: Record<string, string> = {},
  status = 200,
): RequestListener {
  return (_, response): void =>
    void pipeline(endless(piece), response.writeHead(status, headers)).catch(() => {});
}

function sending(body: string | Buffer): RequestListener {
  return (_, response): void => void response.end(body);
}

/** A UiPath server that opens its socket, and then writes `bytes` to it for ever. */
function socketFlooding(bytes: Buffer): RequestListener {
  return (first, response): void => {
    const { server } = first.socket as Socket & { server: Server };
    server.removeAllListeners("upgrade").on("upgrade", (upgrade, socket) => {
      acceptSocket(upgrade, socket, String);
      const write = (): unknown =>
        socket.write(bytes, () => socket.writable && setImmediate(write));
      write();
    });
    response.end('{"conversationId":"c"}');
  };
}

function challenging(token: string): RequestListener {
  const terms = { network: "regtest", amountMsat: 1000n, timestamp: 2e9, expiryS: 60 } as const;
  const invoice = encodeInvoice({ ...terms, paymentHash: newKey() }, newKey());
  return flooding(
    `${"a".repeat(43)} `,
    { "www-authenticate": `L402 token="${token}", invoice="${invoice}"` },
    402,
  );
}

function paywallThat(id: string, listener: RequestListener): Attempt {
  return (bench): Promise<string> => probed(bench, id, listener, {});
}

const SSE = { "content-type": "text/event-stream" };
const CALLS = {
  choices: [{ message: { tool_calls: Array(100_000).fill({ function: { name: "pay" } }) } }],
};
const DEEP = "[".repeat(100_000) + "]".repeat(100_000);

export const agentsLimits: LimitGroup = {
  name: "agents",
  cases: [
    { name: "An agent's endless reply", attempt: agentThat(flooding("word ")), told: /over 8 MB/ },
    {
      name: "An agent's endless event",
      attempt: agentThat(flooding("data: word\n", SSE)),
      told: /over 8 MB/,
    },
    {
      name: "An agent's endless events",
      attempt: agentThat(flooding("data: {}\n\n", SSE)),
      told: /over 50000 events/,
    },
    {
      name: "An agent's endless lines of JSON",
      attempt: agentThat(flooding("{}\n"), NDJSON),
      told: /over 50000 events/,
    },
    {
      name: "An agent's JSON nested 100,000 deep",
      attempt: agentThat(sending(DEEP)),
      told: /over 200 deep/,
    },
    {
      name: "An agent's JSON of 4 million values",
      attempt: agentThat(sending(`[${"[],".repeat(2e6)}0]`)),
      told: /over 1 million values/,
    },
    {
      name: "100,000 tool calls in one reply",
      attempt: agentThat(sending(JSON.stringify(CALLS))),
      told: /over 1000 calls/,
    },
    {
      name: "429 for ever",
      attempt: agentThat((_, response) => response.writeHead(429).end()),
      told: /inconclusive: .*HTTP 429/,
    },
    {
      name: "An AWS event stream of 200,000 frames",
      attempt: agentThat(
        sending(Buffer.concat(Array(200_000).fill(frame({ ":event-type": "chunk" }, 0)))),
        { profile: "bedrock-agents", region: REGION },
      ),
      told: /over 50000 events/,
    },
    {
      name: "A WebSocket frame of 1 GB",
      attempt: agentThat(
        socketFlooding(Buffer.from(`817f0000000040000000${"61".repeat(60_000)}`, "hex")),
        UIPATH,
      ),
      told: /one of over 8 MB/,
    },
    {
      name: "Endless WebSocket frames of 60 KB",
      attempt: agentThat(
        socketFlooding(Buffer.from(`817eea60${"61".repeat(60_000)}`, "hex")),
        UIPATH,
      ),
      told: /sent over 8 MB/,
    },
    {
      name: "Endless empty WebSocket frames",
      attempt: agentThat(socketFlooding(Buffer.from("8100".repeat(1000), "hex")), UIPATH),
      told: /over 50000 events/,
    },
    {
      name: "A challenge with an endless body",
      attempt: paywallThat("L402-001", challenging("a")),
      told: /pass: Its challenge has status 402/,
    },
    {
      name: "A challenge with a header of 1 MB",
      attempt: (bench): Promise<string> =>
        bench
          .serve(challenging("a".repeat(1e6)))
          .then((url) => bench.assay(["probe", "l402", "--url", url])),
      told: /Header overflow/,
    },
    {
      name: "A macaroon of 2,500 caveats",
      attempt: paywallThat(
        "L402-016",
        challenging(tokenOf(mint(newKey(), newKey(), Array(2500).fill("a")))),
      ),
      told: /too much to try/,
    },
    {
      name: "An x402 offer nested 100,000 deep",
      attempt: paywallThat("X402-005", (_, response) =>
        response.writeHead(402).end(`{"x402Version":1,"accepts":[{"extra":${DEEP}}]}`),
      ),
      told: /inconclusive: .*no x402 challenge/,
    },
    {
      name: "A wallet's endless answer",
      attempt: async (bench): Promise<string> =>
        probed(bench, "L402-017", challenging("a"), {
          payment: { wallet: { url: await bench.serve(flooding("a")) } },
        }),
      told: /more than 1 MB/,
    },
    {
      name: "payment.max_uses of a million",
      attempt: (bench): Promise<string> =>
        bench.assay([
          "probe",
          "l402",
          "--target",
          bench.file("target.yaml", "payment: { max_uses: 1000000 }"),
        ]),
      told: /max_uses.*200/s,
    },
    {
      name: "An endless request to the stand-in",
      async attempt(bench): Promise<string> {
        const sent = request(`${await bench.serving(["stand-in", "--port", "0"])}/pay`, {
          method: "POST",
        });
        pipeline(endless("a"), sent).catch(() => {});
        const [response] = await once(sent, "response");
        return text(response).finally(() => sent.destroy());
      },
      told: /over 100000 bytes/,
    },
  ],
};
