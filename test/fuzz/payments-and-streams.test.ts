import { Readable } from "node:stream";
import { crc32 } from "node:zlib";
import bolt11 from "bolt11";
import fc from "fast-check";
import library from "macaroon";
import { expect } from "vitest";
import { frame } from "../../benchmarks/probe/platforms/stand-ins/aws.js";
import { ASSET, EXTRA, NETWORK, PAY_TO } from "../../examples/x402/terms.js";
import { readBody } from "../../src/agents/profiles/http-body.js";
import { pathWith } from "../../src/agents/profiles/ids.js";
import { framesIn } from "../../src/agents/profiles/platforms/aws/event-stream.js";
import { Unserved } from "../../src/agents/profiles/profile.js";
import { retryAfterMs } from "../../src/agents/retry-after.js";
import { quoteOf } from "../../src/probe/suites/x402/context.js";
import { demandIn } from "../../src/probe/suites/x402/demand.js";
import { ALPHABET, decodeBech32, encodeBech32 } from "../../src/protocols/payments/bech32.js";
import { sha256 } from "../../src/protocols/payments/crypto.js";
import { addressOf, signAuthorization } from "../../src/protocols/payments/eip3009.js";
import { decodeInvoice, encodeInvoice } from "../../src/protocols/payments/invoice.js";
import { parseChallenge, parseCredential } from "../../src/protocols/payments/l402.js";
import { decodeMacaroon, encodeMacaroon, mint } from "../../src/protocols/payments/macaroon.js";
import { facilitatorRoutes } from "../../src/protocols/payments/stand-in/facilitator.js";
import { lightningRoutes } from "../../src/protocols/payments/stand-in/lightning.js";
import {
  encodeHeader,
  paymentFor,
  TEST_CHAINS,
  termsOf,
} from "../../src/protocols/payments/x402.js";
import { fuzz, mutatedJson, mutatedText } from "./support.js";

const KEY = sha256("a key for tests");
const mutatedBytes = (samples, tokens) =>
  mutatedText(
    samples.map((bytes) => bytes.toString("latin1")),
    tokens,
  ).map((text) => Buffer.from(text, "latin1"));

function orUndefined(work, allowed = Error) {
  try {
    return work();
  } catch (error) {
    if (error instanceof allowed) return undefined;
    throw error;
  }
}

const INVOICE = encodeInvoice(
  {
    network: "regtest",
    amountMsat: 5000n,
    timestamp: 2e9,
    expiryS: 60,
    paymentHash: KEY,
    paymentSecret: KEY,
    description: "tea",
  },
  KEY,
);
const SPLIT = INVOICE.lastIndexOf("1");

fuzz(
  "damage to an invoice's text is seen",
  mutatedText([INVOICE, INVOICE.toUpperCase()], ["1", "\u212a"]),
  (text) => {
    const isWhole = [INVOICE, INVOICE.toUpperCase()].includes(text);
    // Bech32 misses a "q" put before a last "p", which this sample does not end in.
    expect(typeof decodeInvoice(text)).toBe(isWhole ? "object" : "string");
  },
);

fuzz(
  "an invoice with a right checksum and any content reads as the bolt11 package reads it",
  fc.tuple(
    fc.oneof(
      fc.constant("lnbcrt50n"),
      mutatedText(["lnbcrt50n", "lnbc2500u", "lntb"], [..."munp019", "bc", "tbs"]),
    ),
    mutatedText([INVOICE.slice(SPLIT + 1, -6)], [...ALPHABET]),
  ),
  ([prefix, data]) => {
    const words = [...data].map((letter) => ALPHABET.indexOf(letter)).filter((word) => word >= 0);
    const text = encodeBech32(prefix, words);
    if (/^[a-z\d]+$/.test(prefix)) expect(decodeBech32(text)).toEqual({ prefix, words });
    const ours = decodeInvoice(text);
    const theirs = typeof ours === "object" && orUndefined(() => bolt11.decode(text));
    if (!theirs) return;
    expect([
      ours.network === "mainnet",
      ours.amountMsat?.toString() ?? null,
      ours.timestamp,
      ours.payee?.toString("hex"),
    ]).toEqual([
      theirs.network.bech32 === "bc",
      theirs.millisatoshis,
      theirs.timestamp,
      theirs.payeeNodeKey,
    ]);
  },
);

const MACAROON = {
  ...mint(KEY, KEY, ["services=tea:0", "é=".repeat(70)]),
  location: Buffer.from("here"),
};

fuzz(
  "a macaroon that is read is written back whole, and the macaroon package reads it alike",
  mutatedBytes(
    [1, 2].map((version) => encodeMacaroon({ ...MACAROON, version })),
    ["\x00", "\x01", "\x02", "\x06", "\x80", "\xff", "0004", "ffff", "cid "],
  ),
  (bytes) => {
    const ours = decodeMacaroon(bytes);
    if (ours === undefined) return;
    expect(encodeMacaroon(ours)).toEqual(bytes);
    if (ours.version === 1) return;
    const theirs = orUndefined(() => library.importMacaroon(new Uint8Array(bytes)));
    if (theirs === undefined) return;
    const caveats = theirs.caveats.map(({ identifier }) => Buffer.from(identifier).toString());
    expect([Buffer.from(theirs.identifier), caveats]).toEqual([ours.identifier, ours.caveats]);
  },
);

const CHALLENGE = `Basic realm="a", L402 version="0", token="YQ==", invoice=${INVOICE}`;
const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;
const headerText = fc.string({ unit: fc.constantFrom(...'"\\,= a', "L402 ", "token=") });

fuzz(
  "a challenge's values are read whatever other quoted strings hold",
  fc.tuple(headerText, headerText),
  ([realm, invoice]) => {
    const header = `Basic realm=${quoted(realm)}, L402 invoice=${quoted(invoice)}, token="t", Other note=${quoted(realm)}`;
    expect(parseChallenge(header)).toEqual({ scheme: "L402", token: "t", invoice });
  },
);

fuzz(
  "an L402 header that is read names the scheme",
  mutatedText([CHALLENGE, `L402 YQ==:${"ab".repeat(32)}`], ["LSAT ", '\\"']),
  (header) => {
    if (parseChallenge(header)) expect(header).toMatch(/l402|lsat/i);
    const { scheme, token, preimage } = parseCredential(header) ?? {};
    if (scheme) expect(header.replace(/ +/, " ")).toBe(`${scheme} ${token}:${preimage}`);
  },
);

const OFFER = {
  scheme: "exact",
  network: NETWORK[2],
  amount: "10",
  asset: ASSET,
  payTo: PAY_TO,
  maxTimeoutSeconds: 60,
  extra: EXTRA,
};
const DEMAND = {
  x402Version: 2,
  resource: { url: "/" },
  accepts: [{ ...OFFER, network: "eip155:8453" }, OFFER],
};
const AUTHORIZATION = {
  from: addressOf(KEY),
  to: PAY_TO,
  value: "10",
  validAfter: "0",
  validBefore: "9".repeat(12),
  nonce: `0x${"ab".repeat(32)}`,
};

fuzz(
  "an x402 offer is quoted only for a test network, and can then be signed",
  fc.oneof(
    mutatedJson([DEMAND]).map((demand) => ({ headers: {}, body: JSON.stringify(demand) })),
    fc
      .oneof(mutatedJson([DEMAND]).map(encodeHeader), mutatedText([encodeHeader(DEMAND)]))
      .map((header) => ({ headers: { "payment-required": header }, body: "" })),
  ),
  (reply) => {
    const quote = quoteOf(demandIn({ status: 402, ...reply }));
    if (quote === undefined) return;
    const { domain, offer, payTo: to, amount } = quote.terms;
    expect([...TEST_CHAINS.values()]).toContain(domain.chainId);
    expect(offer.network).not.toBe("eip155:8453");
    const signature = signAuthorization(
      { ...AUTHORIZATION, to, value: String(amount) },
      domain,
      KEY,
    );
    expect(encodeHeader(paymentFor(quote.version, quote.body, offer, { signature }))).toMatch(
      /^[\w+/]+=*$/,
    );
  },
);

const SIGNED = {
  authorization: AUTHORIZATION,
  signature: signAuthorization(AUTHORIZATION, termsOf(OFFER).domain, KEY),
};
const VERIFY = { paymentRequirements: OFFER, paymentPayload: paymentFor(2, {}, OFFER, SIGNED) };
const routes = { ...facilitatorRoutes(), ...lightningRoutes() };

fuzz(
  "the stand-in answers any body, and verifies only the payment that was signed",
  mutatedJson([
    VERIFY,
    VERIFY,
    { amount_msat: 1, description: "tea", expiry: 9 },
    { invoice: INVOICE },
  ]),
  (body) => {
    for (const route of ["POST /invoices", "POST /pay", "POST /ledger"])
      expect([200, 400, 404]).toContain(routes[route](body)[0]);
    const [, { isValid }] = routes["POST /verify"](body);
    if (isValid) expect(body.paymentPayload.payload).toMatchObject(SIGNED);
  },
);

/** Mends both checksums of the first frame, so that damage gets as far as its headers. */
function resealed(bytes) {
  if (bytes.length < 16) return bytes;
  bytes.writeUInt32BE(bytes.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(0, 8)), 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
}
const FRAME = frame({ ":event-type": "chunk", ":message-type": "event" }, { bytes: "SGk=" });

fuzz(
  "an AWS event stream is read whole or is a fault",
  mutatedBytes([FRAME], [..."\0\x04\x06\x07\x09\x0a\xff"]),
  (bytes) => {
    const frames = orUndefined(() => framesIn(bytes), Unserved);
    if (frames) expect(bytes).toEqual(Buffer.concat(frames.map(() => FRAME)));
    const [one] = orUndefined(() => framesIn(resealed(bytes)), Unserved) ?? [];
    if (one) expect(one.payload).toEqual(bytes.subarray(12 + bytes.readUInt32BE(4), -4));
  },
);

async function eventsOf(chunks, stream) {
  const read = { chunks: [], events: [] };
  const response = Object.assign(Readable.from(chunks), { statusCode: 200, headers: {} });
  await readBody(response, { stream, until: ({ data }) => data === "[DONE]" }, read);
  return read.events;
}

fuzz(
  "a stream gives the same events however its chunks fall",
  fc.tuple(
    mutatedText(
      [
        '\ufeffevent: t\r\ndata: {"d":"é😀"}\r\n\r\n: hi\ndata: a\ndata: b\n\ndata: [DONE]\n\ndata: 1\n\n',
        '{"d":"é😀"}\r\n\n[DONE]\n2',
      ],
      ["data:", "\n\n", "\r\r"],
    ),
    fc.constantFrom("sse", "ndjson"),
    fc.integer({ min: 1, max: 9 }),
  ),
  async ([text, stream, size]) => {
    const bytes = Buffer.from(text);
    const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
      bytes.subarray(n * size, (n + 1) * size),
    );
    expect(await eventsOf(pieces, stream)).toEqual(await eventsOf([bytes], stream));
  },
);

fuzz(
  "an id stays one segment of its path",
  mutatedText(["a", ".", "..", "%2e%2e", "a/../b"]),
  (id) => {
    const path = orUndefined(() => pathWith`/runs/${id}/end`, Unserved);
    if (path === undefined) return /^\.\.?$/.test(id);
    const segments = new URL(path, "http://agent.invalid").pathname
      .split("/")
      .map(decodeURIComponent);
    return void expect(segments).toEqual(["", "runs", Buffer.from(id).toString(), "end"]);
  },
);

fuzz(
  "Retry-After is a wait or nothing",
  mutatedText(["1.5", "120", "Fri, 31 Dec 2100 23:59:59 GMT"]),
  (header) => (retryAfterMs(header) ?? 0) >= 0,
);
