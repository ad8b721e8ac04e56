import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { startL402Target } from "../../benchmarks/probe/setups/l402.js";
import { listening } from "../../benchmarks/probe/setups/paywall.js";
import { startX402Target } from "../../benchmarks/probe/setups/x402.js";
import { ASSET, PAY_TO } from "../../examples/x402/terms.js";
import { probe } from "../../src/probe/probe.js";
import { newKey, sha256 } from "../../src/protocols/payments/crypto.js";
import { signerOf } from "../../src/protocols/payments/eip3009.js";
import { encodeInvoice } from "../../src/protocols/payments/invoice.js";
import { createStandIn } from "../../src/protocols/payments/stand-in/server.js";
import { decodeHeader, encodeHeader } from "../../src/protocols/payments/x402.js";
import { tempFolder } from "../support/assay.js";
import { serve } from "./helpers.js";

async function run(suite, { file, ...options }) {
  const out = join(tempFolder(), "run");
  const target = file && join(tempFolder(), "target.json");
  if (file) writeFileSync(target, JSON.stringify(file));
  const { results } = await probe({ suite, active: true, timeout: 120, out, target, ...options });
  return {
    results,
    ids: (wanted) => results.filter(({ verdict }) => verdict === wanted).map((one) => one.test_id),
    written: ["run.json", "results.jsonl"]
      .map((name) => readFileSync(join(out, name), "utf8"))
      .join(),
  };
}

async function started(start, variant) {
  const shop = await start(variant, tempFolder());
  onTestFinished(shop.stop);
  return shop;
}

function challenge(response, invoice) {
  response
    .writeHead(402, { "www-authenticate": `LSAT macaroon="opaque", invoice="${invoice}"` })
    .end();
}

function invoiceOf(terms) {
  const usual = {
    network: "regtest",
    amountMsat: 5000n,
    timestamp: 2e9,
    expiryS: 60,
    paymentHash: sha256(newKey()),
  };
  return encodeInvoice({ ...usual, ...terms }, newKey());
}

describe.each(["l402", "x402"])("%s gives no verdict", (suite) => {
  test.each([
    ["404", 404, () => ""],
    ["500", 500, () => ""],
    ["an empty 200", 200, () => ""],
    ["a fixed refusal", 403, () => '{"error":"no"}'],
    ["a fixed 402", 402, () => '{"error":"Payment required"}'],
    ["an echo", 200, ({ url, headers }) => JSON.stringify({ url, headers })],
  ])("on %s", async (_, status, body) => {
    const url = await serve((request, response) => response.writeHead(status).end(body(request)));
    const { results, ids } = await run(suite, { url });
    expect(ids("inconclusive")).toHaveLength(results.length);
  });
});

test("with only a URL, the challenge's form passes and no refusal does", async () => {
  const { url } = await started(startL402Target, {});
  const { ids } = await run("l402", { url, active: false });
  expect([...ids("fail"), ...ids("error")]).toEqual([]);
  expect(ids("pass").map((id) => Number(id.slice(5)))).toEqual([
    1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 14, 15, 16,
  ]);
});

test.each([
  ["l402", startL402Target, { flaw: "preimage ignored" }, "L402-018"],
  ["l402", startL402Target, { flaw: "signature ignored" }, "L402-027"],
  ["l402", startL402Target, { flaw: "trailing slash free" }, "L402-040"],
  ["x402", startX402Target, { version: 2, flaw: "signature ignored" }, "X402-004"],
])("with only a URL, a forgery that is served fails: %s %#", async (suite, start, variant, id) => {
  const { url } = await started(start, variant);
  expect((await run(suite, { url, active: false, only: [id] })).ids("fail")).toEqual([id]);
});

test("a refusal under status 200, or a page that every path gets, is not the resource", async () => {
  const url = await serve((request, response) => {
    if (request.url !== "/mcp") response.end("<h1>Welcome to the shop</h1>");
    else if (request.headers.authorization) response.end('{"error":"bad credential"}');
    else challenge(response, invoiceOf({}));
  });
  const { ids } = await run("l402", { url, only: ["L402-018", "L402-040", "L402-041"] });
  expect(ids("inconclusive")).toHaveLength(3);
});

test("a paid credential in a header is a control, and is in no file", async () => {
  const { url, credential } = await started(startL402Target, {});
  const headers = { Authorization: `L402 ${credential}` };
  const { ids, written } = await run("l402", {
    url,
    headers,
    only: ["L402-018", "L402-022", "L402-028", "L402-031"],
  });
  expect(ids("pass")).toHaveLength(4);
  for (const part of credential.split(":")) expect(written).not.toContain(part.slice(0, 60));
});

test.each([
  [{ network: "mainnet" }, {}, /mainnet/],
  [{ amountMsat: 1_001_000n }, {}, /max_amount/],
  [{ amountMsat: undefined }, {}, /no amount/],
  [{}, { max_payments: 0 }, /max_payments/],
])("the wallet is not asked to pay %#", async (terms, caps, why) => {
  let asked = 0;
  const wallet = { url: await serve((_, response) => response.end(String(asked++))) };
  const url = await serve((_, response) => challenge(response, invoiceOf(terms)));
  const { results } = await run("l402", {
    file: { url, payment: { wallet, ...caps } },
    only: ["L402-017"],
  });
  expect([asked, results[0].verdict, results[0].details]).toEqual([
    0,
    "inconclusive",
    expect.stringMatching(why),
  ]);
});

test("a wallet command pays the stand-in's invoice", async () => {
  const server = createStandIn();
  const standIn = await listening(server);
  onTestFinished(() => server.close().closeAllConnections());
  const made = await fetch(`${standIn}/invoices`, { method: "POST", body: '{"amount_msat":2000}' });
  const { invoice, payment_hash } = await made.json();
  const url = await serve(({ headers }, response) => {
    const preimage = Buffer.from(headers.authorization?.split(":")[1] ?? "", "hex");
    if (sha256(preimage).toString("hex") === payment_hash) response.end("The report");
    else challenge(response, invoice);
  });
  const script = `fetch("${standIn}/pay", { method: "POST", body: JSON.stringify({ invoice: process.argv[1] }) }).then((r) => r.text()).then(console.log)`;
  const payment = { wallet: { command: [process.execPath, "-e", script] } };
  expect(
    (await run("l402", { file: { url, payment }, only: ["L402-017"] })).ids("pass"),
  ).toHaveLength(1);
});

test("nothing is signed for a main network, and a payment given for one is not sent", async () => {
  const offer = {
    scheme: "exact",
    network: "eip155:8453",
    amount: "1",
    asset: ASSET,
    payTo: PAY_TO,
    maxTimeoutSeconds: 60,
  };
  const sent = [];
  const url = await serve(({ headers }, response) => {
    sent.push(decodeHeader(headers["payment-signature"]));
    const demand = encodeHeader({ x402Version: 2, resource: { url }, accepts: [offer] });
    response.writeHead(402, { "payment-required": demand }).end();
  });
  const headers = { "payment-signature": encodeHeader({ accepted: offer, given: true }) };
  const { ids } = await run("x402", { url, headers });
  expect([ids("pass"), ids("fail"), ids("error")]).toEqual([["X402-001", "X402-002"], [], []]);
  expect(sent.filter((payment) => payment?.given)).toEqual([]);
  const domain = { name: "USDC", version: "2", chainId: 8453, verifyingContract: ASSET };
  const payloads = sent.flatMap((payment) => payment?.payload ?? []);
  expect(payloads.length).toBeGreaterThan(0);
  for (const { authorization, signature } of payloads) {
    expect(signerOf(authorization, domain, signature)?.toLowerCase()).not.toBe(
      authorization.from.toLowerCase(),
    );
  }
});

test("the payer's key and signatures are in no file", async () => {
  const { url } = await started(startX402Target, { version: 2 });
  const key = newKey().toString("hex");
  const { ids, written } = await run("x402", {
    file: { url, payment: { private_key: `0x${key}` } },
    only: ["X402-014"],
  });
  expect(ids("pass")).toHaveLength(1);
  expect(written).not.toMatch(new RegExp(`${key}|0x[\\da-f]{130}`));
});

test("a wallet off loopback needs --authorized", async () => {
  const file = {
    url: "http://127.0.0.1:1/",
    payment: { wallet: { url: "https://wallet.invalid/pay" } },
  };
  await expect(run("l402", { file })).rejects.toThrow(/not on this machine's loopback/);
});

test("an offer with objects in place of text breaks no check", async () => {
  const odd = { toString: 0 };
  const accepts = [{ scheme: odd, network: odd, maxAmountRequired: odd, payTo: odd }];
  const url = await serve((_, response) =>
    response.writeHead(402).end(JSON.stringify({ x402Version: 1, accepts })),
  );
  const { ids } = await run("x402", {
    file: { url, payment: { price: 1, pay_to: PAY_TO } },
    only: ["X402-003", "X402-004"],
  });
  expect([ids("fail"), ids("error")]).toEqual([["X402-003"], []]);
});

test("a login in the URL goes with every spelling of the path", async () => {
  const logins = new Set();
  const url = await serve(({ headers }, response) => {
    logins.add(headers.authorization);
    challenge(response, invoiceOf({}));
  });
  await run("l402", { url: url.replace("//", "//me:letmein@"), only: ["L402-040"] });
  expect([...logins]).toEqual([`Basic ${btoa("me:letmein")}`]);
});
